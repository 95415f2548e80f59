using System;
using System.Collections.Generic;
using static Ca2rve.Native;

namespace Ca2rve
{
    // Vehicles that the game's physics moves, and sight by its ray casts.
    public sealed partial class Simulation
    {
        static readonly Filler<Actuation> FillActuations = ca2rve_actuations;
        Actuation[] actuations = new Actuation[0];
        BodyState[] bodies = new BodyState[0];
        Ray[] rays = new Ray[0];
        byte[] answers = new byte[0];

        /// <summary>Lets the game's physics move a driver's vehicle. The chassis is TOML or JSON, such as
        /// <c>grip = 3</c>. In each frame, report the bodies, advance, and apply the actuations.</summary>
        public void AttachChassis(ulong id, string chassis = "") => Check(ca2rve_attach_chassis(handle, id, Utf8(chassis)));

        /// <summary>Lets the vehicle move by itself again.</summary>
        public void DetachChassis(ulong id) => Check(ca2rve_detach_chassis(handle, id));

        /// <summary>Says where vehicles with a chassis are now. If one is wild, none is taken.</summary>
        public void ReportBodies(ICollection<BodyState> states)
        {
            Reserve(ref bodies, states.Count);
            states.CopyTo(bodies, 0);
            Check(ca2rve_report_bodies(handle, bodies, (UIntPtr)states.Count));
        }

        /// <summary>What the driver of each vehicle with a chassis does. The next call writes over the array.</summary>
        public ArraySegment<Actuation> Actuations() => Fill(FillActuations, handle, ref actuations);

        /// <summary>Makes a wreck of a vehicle that has crashed into another body, or into the game's scenery.</summary>
        public void ReportContact(ulong id, ulong? other = null) =>
            Check(ca2rve_report_contact(handle, id, other ?? ulong.MaxValue));

        /// <summary>Sets whether the game's scenery blocks the view. While it does, cast rays in every frame.</summary>
        public void UseRayCasts(bool isOn) => Check(ca2rve_use_ray_casts(handle, (byte)(isOn ? 1 : 0)));

        /// <summary>At most so many rays to cast, the most urgent first. The next call writes over the array.</summary>
        public ArraySegment<Ray> SightRays(int budget)
        {
            if (budget < 0) throw new ArgumentOutOfRangeException(nameof(budget));
            Reserve(ref rays, budget);
            Check(ca2rve_sight_rays(handle, rays, (UIntPtr)budget, out UIntPtr count));
            return new ArraySegment<Ray>(rays, 0, (int)count);
        }

        /// <summary>Says of each of the last rays whether scenery blocks it. This may come frames later.</summary>
        public void AnswerRays(IList<bool> isBlocked)
        {
            Reserve(ref answers, isBlocked.Count);
            for (int i = 0; i < isBlocked.Count; i++) answers[i] = (byte)(isBlocked[i] ? 1 : 0);
            Check(ca2rve_answer_rays(handle, answers, (UIntPtr)isBlocked.Count));
        }

        /// <summary>Both of those at once.</summary>
        public void CastRays(int budget, RayCast isBlocked)
        {
            int count = SightRays(budget).Count;
            Reserve(ref answers, count);
            for (int i = 0; i < count; i++) answers[i] = (byte)(isBlocked(rays[i]) ? 1 : 0);
            Check(ca2rve_answer_rays(handle, answers, (UIntPtr)count));
        }

        static void Reserve<T>(ref T[] items, int count)
        {
            if (items.Length < count) items = new T[count];
        }
    }
}
