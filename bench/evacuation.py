#!/usr/bin/env python3
"""Let the same 1,000 people leave a hall of 30 m by 20 m (RiMEA test 9) with JuPedSim and with ca2rve.

Both use one thread, steps of 0.1 s and a speed of 1.34 m/s, and are timed without setting up. JuPedSim uses its
collision-free speed model, and sends each to the nearest exit. It needs `pip install jupedsim`.
"""

import argparse
import csv
import importlib
import json
import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

Point = tuple[float, float]

STEP_S, SPEED, LONGEST_S = 0.1, 1.34, 700
EXITS = [(7.5, 0.0), (22.5, 0.0), (7.5, 20.0), (22.5, 20.0)]


class Figures(NamedTuple):
    evacuation_s: float
    computing_s: float


def run_ca2rve(binary: str, people: int, exits: list[Point]) -> tuple[Figures, list[Point]]:
    doors = ", ".join(
        f'{name} = "LINESTRING ({x - 0.5} {y}, {x + 0.5} {y})"' for name, (x, y) in enumerate(exits)
    )
    floor = f'[floor]\nplan = "POLYGON ((0 0, 30 0, 30 20, 0 20, 0 0))"\nexits = {{ {doors} }}\nalarm = 0'
    with tempfile.TemporaryDirectory() as folder:
        scenario, poses = Path(folder, "hall.toml"), Path(folder, "starts.csv")
        scenario.write_text(f"version = 1\n{floor}\n[[people]]\ncount = {people}\nspeed = {SPEED}\n")
        command = [binary, "run", str(scenario), "--threads", "1", "--json"]
        subprocess.check_output([*command, "--duration", "0", "--trajectories", str(poses)])
        starts = [
            (float(row["x"]), float(row["y"])) for row in csv.DictReader(poses.read_text().splitlines())
        ]
        summary = json.loads(subprocess.check_output(command))
    return Figures(
        summary["simulated_s"] if summary["escaped"] == people else math.inf, summary["stepping_s"]
    ), starts


def run_jupedsim(starts: list[Point], exits: list[Point]) -> Figures:
    jps, shapely = importlib.import_module("jupedsim"), importlib.import_module("shapely")
    hall = shapely.union_all(
        [shapely.box(0, 0, 30, 20), *(shapely.box(x - 0.5, y - 1, x + 0.5, y + 1) for x, y in exits)]
    )
    simulation = jps.Simulation(model=jps.CollisionFreeSpeedModel(), geometry=hall, dt=STEP_S)
    routes = {}
    for x, y in exits:
        outward = 1 if y > 0 else -1
        stage = simulation.add_exit_stage(shapely.box(x - 0.5, y + 0.4 * outward, x + 0.5, y + outward))
        routes[x, y] = {
            "stage_id": stage,
            "journey_id": simulation.add_journey(jps.JourneyDescription([stage])),
        }
    for start in starts:
        route = routes[min(exits, key=lambda it: math.dist(it, start))]
        # A hair under the usual 0.2 m, since the starts are rounded to the millimetre.
        simulation.add_agent(
            jps.CollisionFreeSpeedModelAgentParameters(
                position=start, desired_speed=SPEED, radius=0.199, **route
            )
        )
    began = time.perf_counter()
    while simulation.agent_count() > 0 and simulation.elapsed_time() < LONGEST_S:
        simulation.iterate()
    return Figures(
        math.inf if simulation.agent_count() else simulation.elapsed_time(), time.perf_counter() - began
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--binary", default="target/release/ca2rve", help="(default: target/release/ca2rve)")
    parser.add_argument("--people", type=int, default=1000, help="(default: 1000)")
    args = parser.parse_args()
    try:
        print(f"JuPedSim {importlib.import_module('jupedsim').__version__}; {args.people} people")
    except ImportError:
        sys.exit("JuPedSim is missing: pip install jupedsim")
    print(f"{'':20}{'all have left, s':>18}{'computing, s':>22}")
    for count in (4, 2):
        ours, starts = run_ca2rve(args.binary, args.people, EXITS[:count])
        peer = run_jupedsim(starts, EXITS[:count])
        for name, figures in (("JuPedSim", peer), ("ca2rve", ours)):
            computing = f"{figures.computing_s:.2f} ({peer.computing_s / figures.computing_s:.2f}x)"
            print(f"{f'{count} exits, {name}':20}{figures.evacuation_s:>18.0f}{computing:>22}")


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
