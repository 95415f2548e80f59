"""Evacuates a floor of two rooms, whose back door closes after 15 s, and plots it with PedPy."""

import matplotlib.pyplot as plt
import pedpy
from shapely import LineString, box

import ca2rve

office, hall = box(0, 0, 12, 10), box(12.3, 0, 30, 10)
plan = office | box(11, 4, 13, 5.6) | hall - box(19, 3, 22, 7)
exits = {"front": LineString([(30, 4), (30, 5.2)]), "back": LineString([(2, 0), (3, 0)])}
staff = ca2rve.People(80, name="staff", within=office, response=(0, 10))
guests = ca2rve.People(60, name="guest", within=hall, knows=["front"], speed=(0.8, 1.4))
drill = ca2rve.Simulation(floor=ca2rve.Floor(plan, exits=exits, alarm=0), people=[staff, guests], seed=1)

drill.run(15)
drill.command(close_door="back")
paths = drill.trajectories()
print(drill.events().query("kind == 'escaped'").groupby("exit")["seconds"].agg(["count", "max"]))
assert drill.summary()["escaped"] == 140

pedpy.plot_trajectories(traj=paths, walkable_area=pedpy.WalkableArea(plan)).set_aspect("equal")
plt.savefig("evacuation.png")
