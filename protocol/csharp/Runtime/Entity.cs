using System;
using System.Collections.Generic;
using Teem.V1;

namespace Teem.Client
{
    /// <summary>
    /// A player, creature or drop. It is one live object for as long as it is in scope, and keeps its last state
    /// afterwards. Reading it allocates nothing.
    /// </summary>
    public sealed class Entity
    {
        private readonly Dictionary<string, byte[]> attributes = new Dictionary<string, byte[]>();
        private readonly Dictionary<string, double> effectEndTicks = new Dictionary<string, double>();
        private readonly List<string> effects = new List<string>();
        private EntityPath path;
        private uint? sentMaxHealth;
        private uint catalogMaxHealth;

        internal Entity(Appear appear, EntityPath path, ulong tick, Catalog catalog)
        {
            Id = appear.Id;
            Kind = appear.Kind;
            Archetype = appear.Archetype;
            Variant = appear.Variant;
            this.path = path;
            if (appear.State != null)
            {
                ApplyChange(appear.State, tick);
            }
            ApplyCatalog(catalog);
        }

        /// <summary>The id, which is never used for another entity of this world.</summary>
        public ulong Id { get; }

        /// <summary>Player, creature or drop. It is Unspecified for a kind that is newer than this library.</summary>
        public AppearKind Kind { get; }

        /// <summary>A creature's archetype, a drop's item or a player's species.</summary>
        public string Archetype { get; }

        /// <summary>The archetype's variant, or empty.</summary>
        public string Variant { get; }

        /// <summary>The health that is left. A player or a creature with none is dead.</summary>
        public uint Health { get; private set; }

        /// <summary>
        /// The last maximum health that the server sent for this entity, or else a creature's in the catalog. It is 0 for
        /// a drop, and for a player on a server without the feature <c>combat</c>.
        /// </summary>
        public uint MaxHealth => sentMaxHealth ?? catalogMaxHealth;

        /// <summary>What to animate: "idle", "attack", "flee", "evade", "carry", "dead", or a word that a host set.</summary>
        public string Activity { get; private set; } = "";

        /// <summary>The name of a player or a pet, or empty.</summary>
        public string Name { get; private set; } = "";

        /// <summary>The id of the player whose pet this is, or 0.</summary>
        public ulong Owner { get; private set; }

        /// <summary>The id of the entity that this one carries, or 0.</summary>
        public ulong Carrying { get; private set; }

        /// <summary>The size of a drop's stack.</summary>
        public uint Count { get; private set; }

        /// <summary>The game's own data on this entity.</summary>
        public IReadOnlyDictionary<string, byte[]> Attributes => attributes;

        /// <summary>The names of the timed effects, sorted. An effect is listed until the server ends it.</summary>
        public IReadOnlyList<string> Effects => effects;

        /// <summary>The last Motion, as it was received.</summary>
        public Motion Motion => path.Motion;

        /// <summary>
        /// Returns the position of the feet at a fractional tick. On a whole tick it is exactly where the server has the
        /// entity. For a time before the current path began, it is the path's start.
        /// </summary>
        public Point PointAt(double tick) => path.PointAt(tick);

        /// <summary>Returns which way the entity faces at a fractional tick, in degrees: 0 is +z and 90 is +x.</summary>
        public float YawAt(double tick) => path.YawAt(tick);

        /// <summary>
        /// Returns how many ticks an effect has left at a fractional tick. It is 0 if the effect has run out by then, or if
        /// the entity does not have it.
        /// </summary>
        public double EffectTicksLeft(string effect, double tick) =>
            effectEndTicks.TryGetValue(effect, out double endTick) ? Math.Max(0, endTick - tick) : 0;

        /// <inheritdoc/>
        public override string ToString() => $"{Kind} {Id} ({Archetype})";

        internal void SetPath(EntityPath latest) => path = latest;

        internal void ApplyCatalog(Catalog catalog)
        {
            // Only creatures are looked up, since an item or a species may have the same name as an archetype.
            catalogMaxHealth = Kind == AppearKind.Creature && catalog.Archetypes.TryGetValue(Archetype, out var archetype)
                ? archetype.MaxHealth
                : 0;
        }

        internal void ApplyChange(EntityState change, ulong tick)
        {
            Health = change.Health ?? Health;
            sentMaxHealth = change.MaxHealth ?? sentMaxHealth;
            Activity = change.Activity ?? Activity;
            Name = change.Name ?? Name;
            Owner = change.Owner ?? Owner;
            Carrying = change.Carrying ?? Carrying;
            Count = change.Count ?? Count;
            foreach (var (key, value) in change.Attributes)
            {
                attributes.SetOrRemove(key, value, remove: value.Length == 0);
            }
            foreach (var (effect, ticksLeft) in change.Effects)
            {
                effectEndTicks.SetOrRemove(effect, (double)tick + ticksLeft, remove: ticksLeft == 0);
            }
            if (change.Effects.Count > 0)
            {
                effects.Clear();
                effects.AddRange(effectEndTicks.Keys);
                effects.Sort(StringComparer.Ordinal);
            }
        }
    }
}
