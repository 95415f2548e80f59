#!/usr/bin/env python3
"""Holds `--conflicts` to SUMO's SSM device: ssm.py PATH/TO/ca2rve. It needs `sumo` and `netconvert` on the PATH.

SUMO drives pairs of cars that follow or cross each other. The program plays the same trajectories back, and measures.
"""

import csv
import math
import shlex
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from collections import defaultdict
from pathlib import Path

ARMS = {"w": (-300, 0), "e": (300, 0), "s": (0, -300), "n": (0, 300)}
THRESHOLDS = {"ttc": 4.0, "drac": 3.0, "pet": 4.0}
# Relative, and absolute in s or m/s².
TOLERANCE = (0.1, 0.1)
LENGTH = 5.0


def vehicle(name: str, depart: float, edges: str, braking: float, speed: float, stop: str = "") -> str:
    kind = f'id="{name}" sigma="0" speedDev="0" decel="{braking}" maxSpeed="{speed}" tau="0.4"'
    start = f'id="{name}" type="{name}" depart="{depart}" departSpeed="max"'
    return f'<vType {kind}/><vehicle {start}><route edges="{edges}"/>{stop}</vehicle>'


def demand() -> str:
    """Each pair has 100 s to itself."""
    cars = []
    for number, (braking, speed) in enumerate([(2, 10), (3, 14), (4.5, 14), (6, 20), (4.5, 20)]):
        stop = '<stop lane="wc_0" endPos="200" duration="20"/>'
        cars.append(vehicle(f"lead{number}", 100 * number, "wc ce", 4.5, 14, stop))
        cars.append(vehicle(f"follow{number}", 100 * number + 15, "wc ce", braking, speed))
    for number, late in enumerate([-1.0, -0.6, -0.2, 0.2, 1.0, 2.0], start=5):
        cars.append(vehicle(f"major{number}", 100 * number, "wc ce", 4.5, 13.8))
        cars.append(vehicle(f"minor{number}", 100 * number + 1 + late, "sc cn", 4.5, 13.8))
    return f"<routes>{''.join(cars)}</routes>"


def drive(folder: Path) -> None:
    nodes = "".join(f'<node id="{name}" x="{x}" y="{y}"/>' for name, (x, y) in {"c": (0, 0), **ARMS}.items())
    ways = [("wc", 2), ("ce", 2), ("sc", 1), ("cn", 1)]
    edges = "".join(
        f'<edge id="{it}" from="{it[0]}" to="{it[1]}" speed="20" priority="{rank}"/>' for it, rank in ways
    )
    (folder / "nod.xml").write_text(f"<nodes>{nodes}</nodes>")
    (folder / "edg.xml").write_text(f"<edges>{edges}</edges>")
    (folder / "rou.xml").write_text(demand())
    sumo = (
        "sumo -n map.net.xml -r rou.xml --step-length 0.1 --step-method.ballistic --fcd-output fcd.xml"
        " --precision 4 --device.ssm.probability 1 --device.ssm.file ssm.xml --device.ssm.range 150"
        " --device.ssm.measures 'TTC DRAC PET' --device.ssm.thresholds '{ttc} {drac} {pet}'"
    )
    for call in ["netconvert -n nod.xml -e edg.xml -o map.net.xml", sumo.format(**THRESHOLDS)]:
        subprocess.run(shlex.split(call), cwd=folder, check=True, capture_output=True)


def of_sumo(folder: Path) -> dict[tuple[frozenset[str], str], float]:
    found = {}
    for conflict in ET.parse(folder / "ssm.xml").iter("conflict"):
        for measure, tag in [("ttc", "minTTC"), ("drac", "maxDRAC"), ("pet", "PET")]:
            for value in (it.attrib["value"] for it in conflict.iter(tag)):
                if value != "NA":
                    found[frozenset([conflict.attrib["ego"], conflict.attrib["foe"]]), measure] = float(value)
    return found


def of_ours(program: str, folder: Path) -> dict[tuple[frozenset[str], str], float]:
    tracks = defaultdict(list)
    for step in ET.parse(folder / "fcd.xml").iter("timestep"):
        for car in step:
            x, y, angle, speed = (float(car.attrib[key]) for key in ["x", "y", "angle", "speed"])
            heading = math.radians(90 - angle)
            centre = [x - LENGTH / 2 * math.cos(heading), y - LENGTH / 2 * math.sin(heading)]
            tracks[car.attrib["id"]].append([float(step.attrib["time"]), *centre, heading, speed])
    scenario = 'version = 1\nmap = "map.net.xml"\nduration = 1100\n'
    for name, poses in tracks.items():
        played = [[round(time - poses[0][0], 3), *rest] for time, *rest in poses]
        scenario += f'[[triggers]]\nname = "{name}"\nwhen = {{ time = {poses[0][0] + 0.95} }}\n'
        scenario += f'commands = [{{ playback = {{ name = "{name}", poses = {played} }} }}]\n'
    (folder / "played.toml").write_text(scenario)
    flags = [part for measure, it in THRESHOLDS.items() for part in (f"--{measure}", str(it))]
    subprocess.run(
        [program, "run", "played.toml", "--conflicts", "ours.csv", *flags],
        cwd=folder,
        check=True,
        stdout=subprocess.DEVNULL,
    )
    found: dict[tuple[frozenset[str], str], float] = {}
    with open(folder / "ours.csv") as file:
        for row in csv.DictReader(file):
            for measure in (it for it in THRESHOLDS if row[it]):
                key, value = (frozenset([row["id"], row["other"]]), measure), float(row[measure])
                found[key] = (max if measure == "drac" else min)(value, found.get(key, value))
    return found


def main(program: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        drive(Path(scratch))
        theirs, ours = of_sumo(Path(scratch)), of_ours(str(Path(program).resolve()), Path(scratch))
    faults = compared = 0
    for key in sorted(theirs.keys() | ours.keys(), key=lambda it: (sorted(it[0]), it[1])):
        (pair, measure), values = key, [it.get(key, math.nan) for it in (theirs, ours)]
        if measure == "drac" or any(value < THRESHOLDS[measure] for value in values):
            agrees = math.isclose(*values, rel_tol=TOLERANCE[0], abs_tol=TOLERANCE[1])
            if measure == "ttc" and min(pair).startswith("major"):
                # At a crossing SUMO lets a car go on braking, where TTC proper keeps its speed.
                agrees = 0.7 * values[0] < values[1] <= values[0]
            compared, faults = compared + 1, faults + (not agrees)
            print(
                f"{'ok    ' if agrees else 'DIFFER'} {' '.join(sorted(pair)):16} {measure:4} SUMO {values[0]:.2f}, ours {values[1]:.2f}"
            )
    return int(faults > 0 or compared < 10)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
