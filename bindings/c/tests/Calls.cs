// Every call of the C# wrapper. Reading the last field of each struct checks its layout.
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using Ca2rve;

static class Calls
{
    static void Holds(bool claim, [CallerLineNumber] int line = 0)
    {
        if (!claim) throw new Exception($"line {line} does not hold");
    }

    static T Thrown<T>(Action action) where T : Exception
    {
        try { action(); } catch (T exception) { return exception; }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    static void Driving()
    {
        double east = Math.PI / 2;
        var grid = new Simulation("input = 'grid:2:200'\nvehicles = 0", Axes.Unity, new Vector(10, 0, 0));
        grid.Command("spawn = { name = 'Käfer', lane = '0.0-1.0_0', at = 10 }");
        ulong car = grid.Find("Käfer"), bus = grid.AddPlayer("me", Kind.Bus, new Vector(50, 0, -1.75), east);
        grid.Advance(7);
        var poses = grid.Poses().ToArray();
        Holds(poses[0].Id == car && poses[0].Position.X > 20 && poses[0].Position.X < 42 && !poses[0].IsPlayer);
        Holds(poses[1].Id == bus && poses[1].Kind == Kind.Bus && poses[1].IsPlayer && poses[1].Indicator == 0);
        Holds(grid.Events().Contains("departed") && grid.Explain(car).Contains("percepts") && grid.Time() == 7);
        grid.Remove(bus);
        grid.TakeOver(car);
        grid.MovePlayer(car, new Vector(100, 0, -1.75), east, 0);
        grid.Step();
        grid.HandBack(car);
        grid.AddObstacle(new Vector(150, 0, -1.75), 4, 2);
        grid.AddProp(new Vector(50, 0, 20), 0, new Vector(9, 9, 6));
        Holds(Math.Abs(grid.Poses().First().Position.X - 100) < 0.5 && grid.Poses().Last().Kind == Kind.Obstacle);
        Holds(grid.Lanes().Contains("0.0-1.0_0") && grid.Summary().Contains("\"running\":1") && grid.Warnings() == "[]");
        using (var copy = new Simulation(grid.Snapshot(), Axes.Godot)) Holds(copy.StateHash() == grid.StateHash());
        Holds(Thrown<Ca2rveException>(() => grid.Find("Straße")).Message.Contains("Straße"));
        grid.Dispose();
        grid.Dispose();
        Holds(Thrown<Ca2rveException>(grid.Step).Status == Status.BadHandle);
    }

    static void Watching()
    {
        using (var town = new Simulation("observer = [0, 0]", Axes.Godot))
        {
            int rays = 0;
            town.SetObservers(new Vector(50, 2, 0));
            town.BakeVisibility(ray => rays++ < 0, 500, 100);
            Holds(rays > 0 && town.Lights().Any(light => light.Aspect == Aspect.Green));
        }
    }

    static void Perceiving()
    {
        var things = new[] { new Thing(1, new Vector(-2, 0, 9)) { Category = 7 }, new Thing(2, new Vector(2, 0, 9)) };
        using (var guard = new Individual("profile = [0, 0, 0, 0.5, 0.25]", Axes.Unity))
        {
            for (int frame = 0; frame < 30; frame++) guard.Update(0.1, new Vector(), 0, things, ray => ray.Target == 2);
            var percept = guard.Percepts().Single();
            Holds(percept.Id == 1 && percept.Category == 7 && percept.Sense == Sense.Sight);
            Holds(guard.State().Neuroticism == 0.25 && Math.Abs(guard.Parameter("politeness") - 0.7) < 1e-9);
            Thrown<FormatException>(() => guard.Update(0.1, new Vector(), 0, things, ray => int.Parse("?") > 0));
            guard.Feel(2, 0);
            using (var copy = new Individual(guard.Snapshot())) Holds(copy.State().Negative > 0);
        }
    }

    static void Hosting()
    {
        using (var grid = new Simulation("input = 'grid:2:200'\nvehicles = 0", Axes.Unity))
        {
            grid.Command("spawn = { name = 'a', lane = '0.0-1.0_0', at = 10 }");
            var car = grid.Poses().Single();
            grid.AttachChassis(car.Id, "grip = 5");
            grid.UseRayCasts(true);
            // It is held a little to the left of its lane, and so steers right.
            var held = new BodyState(car.Id, new Vector(car.Position.X, 0, car.Position.Z + 0.4), car.Yaw, new Vector());
            for (int frame = 0; frame < 20; frame++)
            {
                grid.ReportBodies(new[] { held });
                grid.CastRays(50, ray => ray.Target != ulong.MaxValue);
                grid.Step();
            }
            var driver = grid.Actuations().Single();
            Holds(driver.Throttle > 0 && driver.Steering > 0 && Math.Abs(driver.Deviation - 0.4) < 0.01 && driver.Gear == 1);
            Thrown<Ca2rveException>(() => grid.AnswerRays(new bool[grid.SightRays(5).Count + 1]));
            held.Velocity.Y = double.NaN;
            Holds(Thrown<Ca2rveException>(() => grid.ReportBodies(new[] { held })).Status == Status.BadInput);
            grid.ReportContact(car.Id);
            grid.DetachChassis(car.Id);
            var wreck = grid.Animations().Single();
            Holds(wreck.Activity == BodyActivity.Crashed && wreck.HasHazardLights && !wreck.IsReversing);
            Holds(Math.Abs(wreck.RotationY - Math.Sqrt(0.5)) < 1e-6);
            grid.SetIndicator(grid.AddPlayer("me", Kind.Car, new Vector(90, 0, -1.75), car.Yaw), -1);
            Holds(grid.Poses().Last().Indicator == -1);
        }
    }

    static void Warning()
    {
        var sniper = new Thing(5, new Vector(0, 0, 24));
        using (Individual guard = new Individual("", Axes.Unity), ally = new Individual("", Axes.Unity))
        {
            guard.Update(0.1, new Vector(), 0, new Thing[0]);
            Holds(Math.Abs(guard.Exposure(sniper) - 0.76) < 1e-9 && guard.Exposure(sniper, 1, ray => true) == 0);
            guard.BeHit(sniper);
            ally.BeTold(guard.Percepts().Single());
            Holds(guard.Percepts().Single().Sense == Sense.Touch && ally.Percepts().Single().Sense == Sense.Told);
        }
    }

    static void Main()
    {
        Driving();
        Watching();
        Perceiving();
        Hosting();
        Warning();
        Console.WriteLine("all calls hold");
    }
}
