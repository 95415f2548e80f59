using System;
using static Ca2rve.Native;

namespace Ca2rve
{
    /// <summary>
    /// One agent in the game's own world, until it is disposed of: a personality with emotions, senses, attention
    /// and memory. The game's own logic decides what it does.
    /// </summary>
    public sealed class Individual : IDisposable
    {
        static readonly Filler<Percept> FillPercepts = ca2rve_individual_percepts;
        readonly ulong handle;
        Percept[] percepts = new Percept[0];

        /// <summary>Its nature is TOML or JSON, such as <c>profile = [0, 0.5, 0, 0.2, 0.6]</c>.</summary>
        public Individual(string nature, Axes axes)
        {
            var space = new Space { Axes = axes };
            Check(ca2rve_individual_new(Utf8(nature), ref space, out handle));
        }

        /// <summary>The individual of a snapshot.</summary>
        public Individual(byte[] snapshot) => Check(ca2rve_individual_restore(snapshot, Length(snapshot), out handle));

        public void Dispose() => ca2rve_individual_free(handle);

        /// <summary>Lets a frame pass. Once the ray cast has thrown, all else in that frame counts as hidden.</summary>
        public void Update(double seconds, Vector eye, double yaw, Thing[] things, RayCast isBlocked = null)
        {
            var callback = isBlocked == null ? null : Casting.Callback;
            Casting.Begin(isBlocked).End(
                ca2rve_individual_update(handle, seconds, eye, yaw, things, Length(things), callback, IntPtr.Zero));
        }

        /// <summary>How plainly a thing shows to it, from 0 to 1, in a light from 0 to 1.</summary>
        public double Exposure(Thing thing, double light = 1, RayCast isBlocked = null)
        {
            var callback = isBlocked == null ? null : Casting.Callback;
            Casting.Begin(isBlocked).End(
                ca2rve_individual_exposure(handle, ref thing, light, callback, IntPtr.Zero, out double exposure));
            return exposure;
        }

        /// <summary>It is hit, and knows at once from where.</summary>
        public void BeHit(Thing attacker) => Check(ca2rve_individual_be_hit(handle, ref attacker));

        /// <summary>An ally tells it one of its own percepts.</summary>
        public void BeTold(Percept percept) => Check(ca2rve_individual_be_told(handle, ref percept));

        /// <summary>An incident. A second of waiting at a junction is a negative 0.2.</summary>
        public void Feel(double negative, double positive) => Check(ca2rve_individual_feel(handle, negative, positive));

        /// <summary>What it is aware of. The next call writes over the array.</summary>
        public ArraySegment<Percept> Percepts() => Fill(FillPercepts, handle, ref percepts);

        /// <summary>Its gaze, emotions and personality.</summary>
        public State State()
        {
            Check(ca2rve_individual_state(handle, out State state));
            return state;
        }

        /// <summary>The present value of a task parameter, such as "politeness".</summary>
        public double Parameter(string name)
        {
            Check(ca2rve_individual_parameter(handle, Utf8(name), out double value));
            return value;
        }

        /// <summary>All of it, for a saved game.</summary>
        public byte[] Snapshot()
        {
            Check(ca2rve_individual_snapshot(handle, out IntPtr bytes, out UIntPtr length));
            return Bytes(bytes, length);
        }
    }
}
