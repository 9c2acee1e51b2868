using System;
using Teem.Client.Protobuf;
using Teem.V1;

namespace Teem.Client
{
    /// <summary>Decodes <c>Frame.PackedMotions</c>, the compact form of a frame's motions.</summary>
    internal static class PackedMotions
    {
        private const uint HasPitch = 1;
        private const uint HasElapsed = 2;
        private const int FlagBits = 2;
        private const float AngleUnitsPerDegree = 16;
        private const int RegionUnits = 64 * 256;

        /// <summary>Moves a frame's packed motions to the end of its <c>Motions</c>.</summary>
        /// <exception cref="TeemException">The packed motions do not decode.</exception>
        public static void Unpack(Frame frame)
        {
            var reader = new ProtoReader(frame.PackedMotions);
            frame.PackedMotions = Array.Empty<byte>();
            (int X, int Y, int Z) corner = (0, 0, 0);
            while (!reader.AtEnd)
            {
                ulong id = reader.ReadUInt64();
                if (id == 0)
                {
                    corner = (reader.ReadSInt32() * RegionUnits, reader.ReadSInt32() * RegionUnits, reader.ReadSInt32() * RegionUnits);
                }
                else
                {
                    frame.Motions.Add(ReadMotion(ref reader, id, corner));
                }
            }
        }

        private static Motion ReadMotion(ref ProtoReader reader, ulong id, (int X, int Y, int Z) corner)
        {
            uint header = reader.ReadUInt32();
            var motion = new Motion
            {
                Id = id,
                From = new Position
                {
                    X = corner.X + reader.ReadInt32(),
                    Y = corner.Y + reader.ReadInt32(),
                    Z = corner.Z + reader.ReadInt32(),
                },
                Yaw = reader.ReadSInt32() / AngleUnitsPerDegree,
                Pitch = (header & HasPitch) == 0 ? 0 : reader.ReadSInt32() / AngleUnitsPerDegree,
                Elapsed = (header & HasElapsed) == 0 ? 0 : reader.ReadUInt32(),
            };
            for (uint legs = header >> FlagBits; legs > 0; legs--)
            {
                motion.Legs.Add(new Leg
                {
                    Dx = reader.ReadSInt32(),
                    Dy = reader.ReadSInt32(),
                    Dz = reader.ReadSInt32(),
                    Ticks = reader.ReadUInt32(),
                });
            }
            return motion;
        }
    }
}
