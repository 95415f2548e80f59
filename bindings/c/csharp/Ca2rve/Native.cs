// The calls of ca2rve.h, and what crosses them. It needs a 64-bit process.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Ca2rve
{
    static class Native
    {
        const string Library = "ca2rve_c";

        public delegate byte Callback(IntPtr context, ref Ray ray);

        [DllImport(Library)] static extern IntPtr ca2rve_error();
        [DllImport(Library)] public static extern Status ca2rve_new(byte[] options, ref Space space, out ulong handle);
        [DllImport(Library)] public static extern Status ca2rve_restore(
            byte[] bytes, UIntPtr length, UIntPtr threads, ref Space space, out ulong handle);
        [DllImport(Library)] public static extern Status ca2rve_snapshot(
            ulong handle, out IntPtr bytes, out UIntPtr length);
        [DllImport(Library)] public static extern Status ca2rve_free(ulong handle);
        [DllImport(Library)] public static extern Status ca2rve_advance(ulong handle, double seconds);
        [DllImport(Library)] public static extern Status ca2rve_step(ulong handle);
        [DllImport(Library)] public static extern Status ca2rve_poses(
            ulong handle, [Out] Pose[] poses, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern Status ca2rve_lights(
            ulong handle, [Out] Light[] lights, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern Status ca2rve_command(ulong handle, byte[] command);
        [DllImport(Library)] public static extern Status ca2rve_find(ulong handle, byte[] name, out ulong id);
        [DllImport(Library)] public static extern Status ca2rve_add_player(
            ulong handle, byte[] name, uint kind, Vector position, double yaw, out ulong id);
        [DllImport(Library)] public static extern Status ca2rve_move_player(
            ulong handle, ulong id, Vector position, double yaw, double speed);
        [DllImport(Library)] public static extern Status ca2rve_take_over(ulong handle, ulong id);
        [DllImport(Library)] public static extern Status ca2rve_hand_back(ulong handle, ulong id);
        [DllImport(Library)] public static extern Status ca2rve_remove(ulong handle, ulong id);
        [DllImport(Library)] public static extern Status ca2rve_add_prop(
            ulong handle, Vector position, double yaw, Vector size, out ulong id);
        [DllImport(Library)] public static extern Status ca2rve_add_obstacle(
            ulong handle, Vector position, double length, double width, out ulong id);
        [DllImport(Library)] public static extern Status ca2rve_set_observers(
            ulong handle, Vector[] points, UIntPtr count);
        [DllImport(Library)] public static extern Status ca2rve_bake_visibility(
            ulong handle, Callback isBlocked, IntPtr context, double cell, double range);
        [DllImport(Library)] public static extern Status ca2rve_animations(
            ulong handle, [Out] PoseAnimation[] animations, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern Status ca2rve_set_indicator(ulong handle, ulong id, int side);
        [DllImport(Library)] public static extern Status ca2rve_attach_chassis(ulong handle, ulong id, byte[] chassis);
        [DllImport(Library)] public static extern Status ca2rve_detach_chassis(ulong handle, ulong id);
        [DllImport(Library)] public static extern Status ca2rve_report_bodies(
            ulong handle, BodyState[] bodies, UIntPtr count);
        [DllImport(Library)] public static extern Status ca2rve_actuations(
            ulong handle, [Out] Actuation[] actuations, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern Status ca2rve_report_contact(ulong handle, ulong id, ulong other);
        [DllImport(Library)] public static extern Status ca2rve_use_ray_casts(ulong handle, byte isOn);
        [DllImport(Library)] public static extern Status ca2rve_sight_rays(
            ulong handle, [Out] Ray[] rays, UIntPtr budget, out UIntPtr count);
        [DllImport(Library)] public static extern Status ca2rve_answer_rays(
            ulong handle, byte[] isBlocked, UIntPtr count);
        [DllImport(Library)] public static extern Status ca2rve_time(ulong handle, out double seconds);
        [DllImport(Library)] public static extern Status ca2rve_state_hash(ulong handle, out ulong hash);
        [DllImport(Library)] public static extern Status ca2rve_events(ulong handle, out IntPtr json);
        [DllImport(Library)] public static extern Status ca2rve_explain(ulong handle, ulong id, out IntPtr json);
        [DllImport(Library)] public static extern Status ca2rve_summary(ulong handle, out IntPtr json);
        [DllImport(Library)] public static extern Status ca2rve_warnings(ulong handle, out IntPtr json);
        [DllImport(Library)] public static extern Status ca2rve_lanes(ulong handle, out IntPtr json);
        [DllImport(Library)] public static extern Status ca2rve_individual_new(
            byte[] nature, ref Space space, out ulong handle);
        [DllImport(Library)] public static extern Status ca2rve_individual_restore(
            byte[] bytes, UIntPtr length, out ulong handle);
        [DllImport(Library)] public static extern Status ca2rve_individual_snapshot(
            ulong handle, out IntPtr bytes, out UIntPtr length);
        [DllImport(Library)] public static extern Status ca2rve_individual_free(ulong handle);
        [DllImport(Library)] public static extern Status ca2rve_individual_update(
            ulong handle, double seconds, Vector eye, double yaw, Thing[] things, UIntPtr count,
            Callback isBlocked, IntPtr context);
        [DllImport(Library)] public static extern Status ca2rve_individual_exposure(
            ulong handle, ref Thing thing, double light, Callback isBlocked, IntPtr context, out double exposure);
        [DllImport(Library)] public static extern Status ca2rve_individual_be_hit(ulong handle, ref Thing attacker);
        [DllImport(Library)] public static extern Status ca2rve_individual_be_told(ulong handle, ref Percept percept);
        [DllImport(Library)] public static extern Status ca2rve_individual_feel(
            ulong handle, double negative, double positive);
        [DllImport(Library)] public static extern Status ca2rve_individual_percepts(
            ulong handle, [Out] Percept[] percepts, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library)] public static extern Status ca2rve_individual_state(ulong handle, out State state);
        [DllImport(Library)] public static extern Status ca2rve_individual_parameter(
            ulong handle, byte[] name, out double value);

        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new Ca2rveException(status, Text(ca2rve_error()));
        }

        public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        public static UIntPtr Length(Array array) => (UIntPtr)(array == null ? 0 : array.Length);

        public static byte[] Bytes(IntPtr start, UIntPtr length)
        {
            var bytes = new byte[(int)length];
            Marshal.Copy(start, bytes, 0, bytes.Length);
            return bytes;
        }

        public static string Text(IntPtr start)
        {
            int length = 0;
            while (Marshal.ReadByte(start, length) != 0) length++;
            return Encoding.UTF8.GetString(Bytes(start, (UIntPtr)length));
        }

        public delegate Status Filler<T>(ulong handle, T[] items, UIntPtr capacity, out UIntPtr count);

        /// <summary>Fills <c>items</c>, which grows only when it has to.</summary>
        public static ArraySegment<T> Fill<T>(Filler<T> fill, ulong handle, ref T[] items)
        {
            UIntPtr count;
            Check(fill(handle, items, Length(items), out count));
            if ((int)count <= items.Length) return new ArraySegment<T>(items, 0, (int)count);
            items = new T[2 * (int)count];
            return Fill(fill, handle, ref items);
        }
    }
}
