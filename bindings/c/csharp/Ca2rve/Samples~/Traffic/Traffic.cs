// There is no `using Ca2rve`: its Light, Ray and Pose would clash with those of UnityEngine.
using System.Collections.Generic;
using UnityEngine;

/// <summary>Shows a town's traffic, whose drivers see past the colliders of the layers in Scenery.</summary>
public sealed class Traffic : MonoBehaviour
{
    public GameObject Car;
    public LayerMask Scenery;
    [TextArea] public string Options = "vehicles = 30";
    public int RaysPerFrame = 200;

    Ca2rve.Simulation town;
    Ca2rve.RayCast isBlocked;
    Dictionary<ulong, GameObject> shown = new Dictionary<ulong, GameObject>(), before = new Dictionary<ulong, GameObject>();

    static Vector3 ToUnity(Ca2rve.Vector point) => new Vector3((float)point.X, (float)point.Y, (float)point.Z);

    public void Start()
    {
        town = new Ca2rve.Simulation(Options, Ca2rve.Axes.Unity);
        town.UseRayCasts(true);
        isBlocked = ray => Physics.Linecast(ToUnity(ray.From), ToUnity(ray.To), Scenery);
    }

    public void OnDestroy() => town?.Dispose();

    public void Update()
    {
        town.CastRays(RaysPerFrame, isBlocked);
        town.Advance(Time.deltaTime);

        var emptied = before;
        before = shown;
        shown = emptied;
        var poses = town.Poses();
        var animations = town.Animations();
        for (int i = 0; i < poses.Count; i++)
        {
            var pose = poses.Array[i];
            var it = animations.Array[i];
            if (!before.TryGetValue(pose.Id, out GameObject body)) body = Instantiate(Car);
            before.Remove(pose.Id);
            shown[pose.Id] = body;
            var rotation = new Quaternion((float)it.RotationX, (float)it.RotationY, (float)it.RotationZ, (float)it.RotationW);
            body.transform.SetPositionAndRotation(ToUnity(pose.Position), rotation);
            foreach (Light lamp in body.GetComponentsInChildren<Light>()) lamp.enabled = pose.IsBraking;
        }
        foreach (var gone in before.Values) Destroy(gone);
        before.Clear();
    }
}
