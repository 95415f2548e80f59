// Runs a scenario as a game would: Town SCENARIO FRAMES_PER_SECOND SECONDS
using System;
using Ca2rve;

static class Town
{
    static void Main(string[] arguments)
    {
        int rate = int.Parse(arguments[1]), seconds = int.Parse(arguments[2]);
        using (var town = new Simulation($"input = '''{arguments[0]}'''", Axes.Unity))
        {
            int braking = 0;
            for (int frame = 0; frame < rate * seconds; frame++)
            {
                town.Advance(1f / rate);
                // A game would move its objects here.
                foreach (var pose in town.Poses()) braking += pose.IsBraking ? 1 : 0;
                string events = town.Events();
                if (frame > 0 && events != "[]") Console.WriteLine(events);
            }
            Console.WriteLine($"{town.Poses().Count} bodies, with {braking / rate} s of brake lights");
            Console.WriteLine(town.StateHash().ToString("x16"));
        }
    }
}
