// Just enough of UnityEngine to compile and run the package's sample, with the names that could clash. It is not Unity.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public struct Ray { }
    public struct Pose { }
    public enum Space { World }
    public class Light { public bool enabled; }
    public struct LayerMask { }
    public sealed class TextAreaAttribute : Attribute { }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
    }

    public class Transform
    {
        public float Forward;
        Vector3? position;

        // Sums how far the body has gone along its own z axis.
        public void SetPositionAndRotation(Vector3 to, Quaternion q)
        {
            var from = position ?? to;
            Forward += (to.x - from.x) * 2 * q.w * q.y + (to.z - from.z) * (1 - 2 * q.y * q.y);
            position = to;
        }
    }

    public class GameObject
    {
        public readonly Transform transform = new Transform();
        public T[] GetComponentsInChildren<T>() where T : new() => new[] { new T() };
    }

    public class MonoBehaviour
    {
        public static readonly List<GameObject> All = new List<GameObject>();

        protected static GameObject Instantiate(GameObject original)
        {
            All.Add(new GameObject());
            return All.Last();
        }

        protected static void Destroy(GameObject gone) => All.Remove(gone);
    }

    public static class Time { public static float deltaTime => 0.05f; }

    public static class Physics { public static bool Linecast(Vector3 from, Vector3 to, LayerMask layers) => false; }
}

static class Player
{
    static void Main()
    {
        var traffic = new Traffic { Options = "vehicles = 5" };
        traffic.Start();
        for (int frame = 0; frame < 200; frame++) traffic.Update();
        traffic.OnDestroy();
        var all = UnityEngine.MonoBehaviour.All;
        if (all.Count != 5 || all.Average(it => it.transform.Forward) < 20) throw new Exception("the cars did not drive forward");
        Console.WriteLine("the sample runs");
    }
}
