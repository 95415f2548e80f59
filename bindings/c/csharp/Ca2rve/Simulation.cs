using System;
using static Ca2rve.Native;

namespace Ca2rve
{
    /// <summary>Traffic on one map, until it is disposed of. One thread may use it at a time.</summary>
    public sealed partial class Simulation : IDisposable
    {
        static readonly Filler<Pose> FillPoses = ca2rve_poses;
        static readonly Filler<Light> FillLights = ca2rve_lights;
        static readonly Filler<PoseAnimation> FillAnimations = ca2rve_animations;
        readonly ulong handle;
        PoseAnimation[] animations = new PoseAnimation[0];
        Pose[] poses = new Pose[0];
        Light[] lights = new Light[0];

        /// <summary>The options are those of <c>ca2rve run</c>, in TOML or JSON.</summary>
        /// <param name="origin">The point of the map, in metres east, north and up, that is the engine's origin.</param>
        public Simulation(string options, Axes axes, Vector origin = default(Vector))
        {
            var space = new Space { Axes = axes, Origin = origin };
            Check(ca2rve_new(Utf8(options), ref space, out handle));
        }

        /// <summary>Goes on from a snapshot, on so many threads (0 is one per core).</summary>
        public Simulation(byte[] snapshot, Axes axes, Vector origin = default(Vector), uint threads = 0)
        {
            var space = new Space { Axes = axes, Origin = origin };
            Check(ca2rve_restore(snapshot, Length(snapshot), (UIntPtr)threads, ref space, out handle));
        }

        public void Dispose() => ca2rve_free(handle);

        /// <summary>Lets a frame pass. The frame rate changes no result.</summary>
        public void Advance(double seconds) => Check(ca2rve_advance(handle, seconds));

        /// <summary>Takes exactly one step.</summary>
        public void Step() => Check(ca2rve_step(handle));

        /// <summary>Every body, in the order of their ids. The next call writes over the array.</summary>
        public ArraySegment<Pose> Poses() => Fill(FillPoses, handle, ref poses);

        /// <summary>One for each of the poses, in the same order. The next call writes over the array.</summary>
        public ArraySegment<PoseAnimation> Animations() => Fill(FillAnimations, handle, ref animations);

        /// <summary>Every traffic light, always in the same order. The next call writes over the array.</summary>
        public ArraySegment<Light> Lights() => Fill(FillLights, handle, ref lights);

        /// <summary>Carries out a command of a scenario, in TOML or JSON.</summary>
        public void Command(string command) => Check(ca2rve_command(handle, Utf8(command)));

        /// <summary>The id of the agent or player with this name.</summary>
        public ulong Find(string name)
        {
            Check(ca2rve_find(handle, Utf8(name), out ulong id));
            return id;
        }

        /// <summary>Adds a standing body that the game moves, and that everybody else respects.</summary>
        public ulong AddPlayer(string name, Kind kind, Vector position, double yaw)
        {
            Check(ca2rve_add_player(handle, Utf8(name), (uint)kind, position, yaw, out ulong id));
            return id;
        }

        /// <summary>Says where a player is now. Without further calls it coasts to a stop.</summary>
        public void MovePlayer(ulong id, Vector position, double yaw, double speed) =>
            Check(ca2rve_move_player(handle, id, position, yaw, speed));

        /// <summary>Switches a player's left indicator on with 1, its right one with -1, or both off with 0.</summary>
        public void SetIndicator(ulong id, int side) => Check(ca2rve_set_indicator(handle, id, side));

        /// <summary>Makes a driver's vehicle a player, as when the physics reports a contact.</summary>
        public void TakeOver(ulong id) => Check(ca2rve_take_over(handle, id));

        /// <summary>Gives it back to its driver.</summary>
        public void HandBack(ulong id) => Check(ca2rve_hand_back(handle, id));

        /// <summary>Takes an agent, a player, a prop or an obstacle away.</summary>
        public void Remove(ulong id) => Check(ca2rve_remove(handle, id));

        /// <summary>Puts up a box of this length, width and height that blocks the drivers' view.</summary>
        public ulong AddProp(Vector position, double yaw, Vector size)
        {
            Check(ca2rve_add_prop(handle, position, yaw, size, out ulong id));
            return id;
        }

        /// <summary>Blocks the lane at this position.</summary>
        public ulong AddObstacle(Vector position, double length, double width)
        {
            Check(ca2rve_add_obstacle(handle, position, length, width, out ulong id));
            return id;
        }

        /// <summary>Replaces the points, such as the cameras, around which the levels of detail are chosen.</summary>
        public void SetObservers(params Vector[] points) => Check(ca2rve_set_observers(handle, points, Length(points)));

        /// <summary>Finds the roads that can be seen from each cell of the map, with the game's ray casts.</summary>
        public void BakeVisibility(RayCast isBlocked, double cell, double range)
        {
            var callback = isBlocked == null ? null : Casting.Callback;
            Casting.Begin(isBlocked).End(ca2rve_bake_visibility(handle, callback, IntPtr.Zero, cell, range));
        }

        /// <summary>Everything needed to go on from the last step, the map included.</summary>
        public byte[] Snapshot()
        {
            Check(ca2rve_snapshot(handle, out IntPtr bytes, out UIntPtr length));
            return Bytes(bytes, length);
        }

        /// <summary>The game's time in seconds.</summary>
        public double Time()
        {
            Check(ca2rve_time(handle, out double seconds));
            return seconds;
        }

        /// <summary>Equal runs have equal hashes, in every host.</summary>
        public ulong StateHash()
        {
            Check(ca2rve_state_hash(handle, out ulong hash));
            return hash;
        }

        /// <summary>The last frame's events, as a JSON list.</summary>
        public string Events() => Json(ca2rve_events(handle, out IntPtr json), json);

        /// <summary>What an agent sees, believes, feels and is about, as JSON.</summary>
        public string Explain(ulong id) => Json(ca2rve_explain(handle, id, out IntPtr json), json);

        /// <summary>The totals, as JSON.</summary>
        public string Summary() => Json(ca2rve_summary(handle, out IntPtr json), json);

        /// <summary>The warnings about the map and the options, as a JSON list.</summary>
        public string Warnings() => Json(ca2rve_warnings(handle, out IntPtr json), json);

        /// <summary>Every lane with its centre line, as a JSON list.</summary>
        public string Lanes() => Json(ca2rve_lanes(handle, out IntPtr json), json);

        static string Json(Status status, IntPtr json)
        {
            Check(status);
            return Text(json);
        }
    }
}
