using System;
using System.Collections.Generic;
using System.Linq;
using Teem.V1;

namespace Teem.Client
{
    /// <summary>
    /// The client's copy of the part of the world that the server shows it: entities, terrain chunks and the player's own
    /// state. It is built by applying server messages in order, and needs no socket. A client's scope changes only inside
    /// <see cref="TeemClient.Poll"/>, so read it on the thread that polls.
    /// </summary>
    public sealed class Scope
    {
        private readonly bool keepsSurroundings;
        private readonly Dictionary<ulong, Entity> entities = new Dictionary<ulong, Entity>();
        private readonly Dictionary<(int X, int Y, int Z), ChunkCopy> chunks = new Dictionary<(int, int, int), ChunkCopy>();
        private readonly Dictionary<string, uint> inventory = new Dictionary<string, uint>();
        private Dictionary<string, byte[]> data = new Dictionary<string, byte[]>();

        /// <summary>Makes an empty scope, for recorded messages.</summary>
        public Scope() : this(keepsSurroundings: true)
        {
        }

        internal Scope(bool keepsSurroundings) => this.keepsSurroundings = keepsSurroundings;

        /// <summary>The latest connection's Welcome: the player's id, the tick rate, the homeworld.</summary>
        public Welcome Welcome { get; private set; } = new Welcome();

        /// <summary>What the names of blocks and archetypes stand for.</summary>
        public Catalog Catalog { get; private set; } = new Catalog();

        /// <summary>Where the server last put the player.</summary>
        public Warp Warp { get; private set; } = new Warp();

        /// <summary>The player's own stats. Each is null until the first frame.</summary>
        public Stats Stats { get; private set; } = new Stats();

        /// <summary>The tick of the last frame.</summary>
        public ulong Tick { get; private set; }

        /// <summary>The number of the last View that the server applied.</summary>
        public uint ViewSeq { get; private set; }

        /// <summary>The player's items and their counts. Items with a count of 0 are left out.</summary>
        public IReadOnlyDictionary<string, uint> Inventory => inventory;

        /// <summary>The player's own values that a host stored and sent, by name. A change replaces the whole map.</summary>
        public IReadOnlyDictionary<string, byte[]> Data => data;

        /// <summary>Every entity in scope, in no particular order. A <c>foreach</c> over it allocates nothing.</summary>
        public Dictionary<ulong, Entity>.ValueCollection Entities => entities.Values;

        /// <summary>The lowest corner of every chunk that is held.</summary>
        public IReadOnlyCollection<(int X, int Y, int Z)> Chunks => chunks.Keys;

        /// <summary>The entities that the last message removed, by a Vanish or a reset.</summary>
        internal List<Entity> JustVanished { get; } = new List<Entity>();

        /// <summary>The entities that the last message added.</summary>
        internal List<Entity> JustAppeared { get; } = new List<Entity>();

        /// <summary>Returns the entity, or null if it is not in scope.</summary>
        public Entity? FindEntity(ulong id) => entities.TryGetValue(id, out Entity? entity) ? entity : null;

        /// <summary>Returns the name of the block in a cell, or null if its chunk is not held.</summary>
        public string? BlockAt(int x, int y, int z) => FindChunk((x, y, z))?[(x, y, z)];

        /// <summary>Returns whether the latest Welcome named an addition to the protocol, such as "combat".</summary>
        public bool HasFeature(string feature) => Welcome.Features.Contains(feature);

        /// <summary>
        /// Returns the time of day at a fractional tick, in hours from 0 up to 24. Night lasts from 18 to 6. In a world
        /// without a day and night cycle it is always 12.
        /// </summary>
        public double HourAt(double tick)
        {
            double dayTicks = Catalog.DayTicks;
            if (dayTicks == 0)
            {
                return 12;
            }
            // With no offset, tick 0 is noon.
            double sinceMidnight = tick + Catalog.DayOffsetTicks + dayTicks / 2;
            return 24 * ((sinceMidnight % dayTicks + dayTicks) % dayTicks) / dayTicks;
        }

        /// <summary>
        /// Applies a Welcome, Catalog or Frame. Other messages say nothing about the scope. A frame's <c>PackedMotions</c>
        /// are first moved into its <c>Motions</c>.
        /// </summary>
        /// <exception cref="TeemException">
        /// A frame contradicts the scope, or holds a malformed chunk or path. The copy is then wrong until the next frame
        /// with <c>Reset</c>.
        /// </exception>
        public void Apply(ServerMessage message)
        {
            JustVanished.Clear();
            JustAppeared.Clear();
            if (message.Welcome is Welcome welcome)
            {
                Welcome = welcome;
                SetCatalog(welcome.Catalog ?? new Catalog());
                Warp = welcome.Warp ?? new Warp();
                Tick = welcome.Tick;
                ViewSeq = 0;
            }
            else if (message.Catalog is Catalog catalog)
            {
                SetCatalog(catalog);
            }
            else if (message.Frame is Frame frame)
            {
                ApplyFrame(frame);
            }
        }

        private void SetCatalog(Catalog latest)
        {
            Catalog = latest;
            foreach (Entity entity in entities.Values)
            {
                entity.ApplyCatalog(latest);
            }
        }

        private void ApplyFrame(Frame frame)
        {
            PackedMotions.Unpack(frame);
            Tick = frame.Tick;
            ViewSeq = frame.ViewSeq == 0 ? ViewSeq : frame.ViewSeq;
            if (frame.Reset)
            {
                JustVanished.AddRange(entities.Values);
                entities.Clear();
                chunks.Clear();
                inventory.Clear();
                Stats = new Stats();
            }
            Warp = frame.Warp ?? Warp;
            if (keepsSurroundings)
            {
                ApplyTerrain(frame);
                ApplyEntities(frame);
            }
            foreach (var (item, count) in frame.Inventory)
            {
                inventory.SetOrRemove(item, count, remove: count == 0);
            }
            if (frame.Stats != null)
            {
                // Protobuf merges concatenated messages, which covers any field that Stats gains.
                Stats = Stats.Parse(Stats.ToByteArray().Concat(frame.Stats.ToByteArray()).ToArray());
            }
            if (frame.Reset || frame.Data.Count > 0)
            {
                data = frame.Reset ? new Dictionary<string, byte[]>() : new Dictionary<string, byte[]>(data);
                foreach (var (name, value) in frame.Data)
                {
                    data.SetOrRemove(name, value, remove: value.Length == 0);
                }
            }
        }

        private void ApplyTerrain(Frame frame)
        {
            foreach (Cell dropped in frame.DroppedChunks)
            {
                var origin = ChunkCopy.CoordinatesOf(dropped);
                if (!chunks.Remove(origin))
                {
                    throw InvalidFrame($"a drop of the unknown chunk {origin}");
                }
            }
            foreach (Chunk chunk in frame.Chunks)
            {
                var copy = new ChunkCopy(chunk);
                chunks[copy.Origin] = copy;
            }
            foreach (BlockChange change in frame.BlockChanges)
            {
                var cell = ChunkCopy.CoordinatesOf(change.Cell);
                ChunkCopy chunk = FindChunk(cell) ?? throw InvalidFrame($"a block change in an unknown chunk, at {cell}");
                chunk[cell] = change.Block;
            }
        }

        private void ApplyEntities(Frame frame)
        {
            foreach (Vanish vanish in frame.Vanished)
            {
                JustVanished.Add(RequireKnown(vanish.Id, "Vanish"));
                entities.Remove(vanish.Id);
            }
            foreach (Appear appear in frame.Appeared)
            {
                var entity = new Entity(appear, PathOf(appear.Id, appear.Motion ?? new Motion()), Tick, Catalog);
                if (!entities.TryAdd(appear.Id, entity))
                {
                    throw InvalidFrame($"an Appear for the known entity {appear.Id}");
                }
                JustAppeared.Add(entity);
            }
            foreach (Motion motion in frame.Motions)
            {
                RequireKnown(motion.Id, "Motion").SetPath(PathOf(motion.Id, motion));
            }
            foreach (EntityState change in frame.Changes)
            {
                RequireKnown(change.Id, "change").ApplyChange(change, Tick);
            }
        }

        private EntityPath PathOf(ulong id, Motion motion)
        {
            var path = new EntityPath(motion, Tick);
            return path.StaysInRange() ? path : throw InvalidFrame($"a path that takes the entity {id} out of the world");
        }

        private ChunkCopy? FindChunk((int, int, int) cell) =>
            chunks.TryGetValue(ChunkCopy.OriginOf(cell), out ChunkCopy? chunk) ? chunk : null;

        private Entity RequireKnown(ulong id, string news) =>
            FindEntity(id) ?? throw InvalidFrame($"a {news} for the unknown entity {id}");

        private Exception InvalidFrame(string fault) => TeemException.Malformed($"the frame of tick {Tick} has {fault}");
    }
}
