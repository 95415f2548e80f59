// The plain data of ca2rve.h, which documents each field. All structs are blittable.
using System;
using System.Runtime.InteropServices;

namespace Ca2rve
{
    public enum Status { Ok, NullPointer, BadHandle, Busy, BadInput, UnknownAgent, NoRoom, Panic }

    /// <summary>A yaw is that engine's rotation about its up axis, in radians.</summary>
    public enum Axes : uint { Map, Bevy, Godot, Unity, Unreal }

    public enum Kind : byte { Car, Truck, Bus, Bicycle, Pedestrian, Obstacle }

    public enum Level : byte { Cognitive, Simplified }

    public enum Aspect : uint { Off, Red, Yellow, Green }

    public enum Sense : byte { Sight, Hearing, Touch, Told }

    public enum BodyActivity : byte { Standing, Moving, WaitingToCross, Crossing, Parked, Crashed }

    /// <summary>A call that was refused, and changed nothing.</summary>
    public sealed class Ca2rveException : Exception
    {
        public readonly Status Status;

        internal Ca2rveException(Status status, string message) : base(message) { Status = status; }
    }

    /// <summary>Whether anything lies on the ray, other than its target and the looker.</summary>
    public delegate bool RayCast(Ray ray);

    [StructLayout(LayoutKind.Sequential)]
    public struct Vector
    {
        public double X, Y, Z;

        public Vector(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Pose
    {
        public ulong Id;
        public Vector Position;
        public double Yaw, Speed, Length, Width;
        public Kind Kind;
        public Level Level;
        byte isPlayer, isBraking;
        /// <summary>1 for left, -1 for right, or 0.</summary>
        public sbyte Indicator;

        public bool IsPlayer => isPlayer != 0;
        public bool IsBraking => isBraking != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct PoseAnimation
    {
        public ulong Id;
        public double RotationX, RotationY, RotationZ, RotationW;
        public double Pitch, Roll, Steering, Gaze, Negative, Positive;
        public BodyActivity Activity;
        byte isLookingAway, isHonking, hasSiren, isReversing, hasHazardLights;

        public bool IsLookingAway => isLookingAway != 0;
        public bool IsHonking => isHonking != 0;
        public bool HasSiren => hasSiren != 0;
        public bool IsReversing => isReversing != 0;
        public bool HasHazardLights => hasHazardLights != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct BodyState
    {
        public ulong Id;
        public Vector Position;
        public double Yaw;
        public Vector Velocity;

        public BodyState(ulong id, Vector position, double yaw, Vector velocity)
        {
            Id = id; Position = position; Yaw = yaw; Velocity = velocity;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Actuation
    {
        public ulong Id;
        public double Throttle, Brake, Steering, Deviation;
        /// <summary>1 for forward, or -1 for reverse.</summary>
        public sbyte Gear;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Light
    {
        public Vector Position;
        public double Yaw;
        public Aspect Aspect;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Ray
    {
        public Vector From, To;
        public ulong Target;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Thing
    {
        public ulong Id;
        public Vector Position, Size;
        public double Yaw, Saliency, Loudness;
        public ushort Category;

        /// <summary>A silent point with a saliency of 1.</summary>
        public Thing(ulong id, Vector position) : this() { Id = id; Position = position; Saliency = 1; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Percept
    {
        public ulong Id;
        public Vector Position;
        public double Age, Saliency, Clarity;
        public ushort Category;
        public Sense Sense;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct State
    {
        public double Gaze, Negative, Positive;
        public double Openness, Conscientiousness, Extraversion, Agreeableness, Neuroticism;
    }

    [StructLayout(LayoutKind.Sequential)]
    struct Space
    {
        public Axes Axes;
        public Vector Origin;
    }
}
