#!/usr/bin/env python3
"""Run SUMO and ca2rve on like traffic, and compare their speed and memory.

By default both keep the same number of cars driving random turns on a one-lane grid with priority to
the right. With --net and --routes both read the same files. SUMO follows by the IDM and never teleports.
It needs Linux or macOS, and installs SUMO under target/ unless it finds one.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
STEP_S = 0.1
ROAD_M = 200
SPEED_LIMIT = 13.89
# Where a car's front can start on a road: clear of the junctions, and of the car in front.
PLACES_M = range(10, ROAD_M - 20, 8)
IDM = '<additional><vType id="DEFAULT_VEHTYPE" carFollowModel="IDM"/></additional>'
# A process counts its parent's memory toward its own peak, so a bare interpreter starts each program.
METER = """
import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", time.perf_counter() - began, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""

Command = Sequence[object]


class Figures(NamedTuple):
    mean_vehicles: float
    updates_per_s: float
    process_s: float
    peak_mb: float


def execute(command: Command) -> tuple[str, float, float]:
    """Return the standard output, the seconds and the peak megabytes of a command that must succeed."""
    if not shutil.which(str(command[0])):
        sys.exit(f"{command[0]}: there is no such program")
    metered = [sys.executable, "-S", "-c", METER, *map(str, command)]
    done = subprocess.run(metered, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed with status {done.returncode}:\n{done.stderr[-2000:]}")
    output, seconds, peak = done.stdout.rsplit(" ", 2)
    return output, float(seconds), int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6


def packaged_sumo(python: Path) -> Path | None:
    """The programs in pip's package. Its launchers would add Python's time and memory to SUMO's."""
    script = "import sumo; print(sumo.SUMO_HOME)"
    found = python.exists() and subprocess.run(
        [python, "-c", script], capture_output=True, text=True, check=False
    )
    return Path(found.stdout.strip(), "bin") if found and found.returncode == 0 else None


def find_sumo() -> Path:
    """The folder that holds sumo and netgenerate."""
    if "SUMO_HOME" in os.environ and Path(os.environ["SUMO_HOME"], "bin/sumo").exists():
        return Path(os.environ["SUMO_HOME"], "bin")
    python = TARGET / "venv/bin/python"
    if found := packaged_sumo(Path(sys.executable)) or packaged_sumo(python):
        return found
    if program := shutil.which("sumo"):
        return Path(program).parent
    print(f"installing SUMO into {TARGET / 'venv'}", file=sys.stderr)
    execute([sys.executable, "-m", "venv", TARGET / "venv"])
    execute([python, "-m", "pip", "install", "eclipse-sumo"])
    return packaged_sumo(python) or sys.exit("SUMO was installed, but cannot be found")


def build_ca2rve() -> Path:
    print("building ca2rve", file=sys.stderr)
    execute(["cargo", "build", "--release", "--manifest-path", ROOT / "Cargo.toml"])
    return TARGET / "release/ca2rve"


def write_grid(sumo: Path, net: Path, size: int) -> None:
    shape = ["--grid", "--grid.number", size, "--grid.length", ROAD_M, "--default.lanenumber", 1]
    rules = ["--default.speed", SPEED_LIMIT, "--default.junctions.type", "right_before_left"]
    execute([sumo / "netgenerate", *shape, *rules, "--no-turnarounds", "--output-file", net])


def write_random_walks(net: Path, routes: Path, vehicles: int, duration: float) -> None:
    """Cars that all start at once, on routes too long to finish."""
    turns: dict[str, list[str]] = defaultdict(list)
    for _, element in ET.iterparse(net):
        if element.tag == "connection" and not element.attrib["from"].startswith(":"):
            turns[element.attrib["from"]].append(element.attrib["to"])
        element.clear()
    places = [(edge, front) for edge in turns for front in PLACES_M]
    if vehicles > len(places):
        sys.exit(f"{vehicles} vehicles do not fit: this grid has room for {len(places)}")
    rng = random.Random(0)
    with routes.open("w", encoding="utf-8") as file:
        print("<routes>", file=file)
        for number, (edge, front) in enumerate(rng.sample(places, vehicles)):
            edges = [edge]
            for _ in range(int(2 * SPEED_LIMIT * duration / ROAD_M) + 2):
                edges.append(rng.choice(turns[edges[-1]]))
            route = f'<route edges="{" ".join(edges)}"/>'
            start = f'depart="0" departSpeed="0" departPos="{front}"'
            print(f'<vehicle id="{number}" {start}>{route}</vehicle>', file=file)
        print("</routes>", file=file)


def run_sumo(sumo: Path, net: Path, routes: Path, duration: float, folder: Path) -> Figures:
    types, report = folder / "idm.add.xml", folder / "statistics.xml"
    types.write_text(IDM, encoding="utf-8")
    files = ["-n", net, "-r", routes, "-a", types, "--statistic-output", report]
    timing = ["--step-length", STEP_S, "--end", duration, "--time-to-teleport", -1]
    quiet = ["--no-step-log", "--no-warnings", "--xml-validation", "never", "--precision", 3]
    _, seconds, megabytes = execute([sumo / "sumo", *files, *timing, *quiet])
    performance = next(ET.parse(report).iter("performance")).attrib
    rate = float(performance["vehicleUpdatesPerSecond"])
    updates = rate * float(performance["clockDuration"])
    return Figures(updates * STEP_S / duration, rate, seconds, megabytes)


def run_ca2rve(binary: Path, case: Command, duration: float, threads: int) -> Figures:
    flags = ["--step", STEP_S, "--duration", duration, "--threads", threads, "--json"]
    output, seconds, megabytes = execute([binary, "run", *case, *flags])
    summary = json.loads(output)
    updates = summary["agent_updates"]
    return Figures(updates * STEP_S / duration, updates / summary["stepping_s"], seconds, megabytes)


def medians(runs: dict[str, Callable[[], Figures]], repeat: int) -> dict[str, Figures]:
    """The programs take turns, so that a change in the machine's load falls on all of them."""
    samples: dict[str, list[Figures]] = defaultdict(list)
    for _ in range(repeat):
        for name, run in runs.items():
            print(f"running {name}", file=sys.stderr)
            samples[name].append(run())
    return {name: Figures(*map(statistics.median, zip(*rows, strict=True))) for name, rows in samples.items()}


def print_table(results: dict[str, Figures]) -> None:
    """Each figure, with its ratio to that of the first row. A ratio of times is given as a speed-up."""
    peer = next(iter(results.values()))
    headings = ["mean vehicles", "vehicle updates/s", "whole process, s", "peak memory, MB"]
    print(f"{'':20}" + "".join(f"{heading:>25}" for heading in headings))
    for name, figures in results.items():
        ratios = [value / base if base > 0 else 1.0 for value, base in zip(figures, peer, strict=True)]
        ratios[2] = 1 / ratios[2]
        columns = zip(figures, ratios, (0, 0, 2, 0), ("", "", " as fast", ""), strict=True)
        cells = (f"{value:,.{digits}f} ({ratio:.2f}x{note})" for value, ratio, digits, note in columns)
        print(f"{name:20}" + "".join(f"{cell:>25}" for cell in cells))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--size", type=int, help="junctions along a side of the grid (default: 20)")
    parser.add_argument("--vehicles", type=int, help="cars on the grid (default: 8000)")
    parser.add_argument("--net", type=Path, help="a SUMO network for both programs, in place of the grid")
    parser.add_argument("--routes", type=Path, help="its demand")
    parser.add_argument("--duration", type=float, default=60, help="seconds to simulate (default: 60)")
    parser.add_argument("--repeat", type=int, default=1, help="runs to take the median of (default: 1)")
    parser.add_argument("--binary", type=Path, help="the ca2rve to run (default: a fresh release build)")
    args = parser.parse_args()
    if (args.net is None) != (args.routes is None):
        parser.error("--net and --routes go together")
    if args.net and (args.size, args.vehicles) != (None, None):
        parser.error("--size and --vehicles have no effect with --net")
    args.size = 20 if args.size is None else args.size
    args.vehicles = 8000 if args.vehicles is None else args.vehicles
    if not (args.size >= 2 and args.vehicles >= 1 and args.repeat >= 1 and 1 <= args.duration <= 1e6):
        parser.error("--size must be at least 2, --vehicles and --repeat at least 1, --duration 1 to 1e6")
    return args


def main() -> None:
    args = parse_arguments()
    sumo, binary = find_sumo(), args.binary.resolve() if args.binary else build_ca2rve()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        net, routes = args.net or folder / "grid.net.xml", args.routes or folder / "grid.rou.xml"
        case: Command = [net, "--routes", routes]
        if not args.net:
            write_grid(sumo, net, args.size)
            write_random_walks(net, routes, args.vehicles, args.duration)
            case = [f"grid:{args.size}:{ROAD_M}", "--vehicles", args.vehicles]
        simplified = [*case, "--level", "simplified"]
        runs: dict[str, Callable[[], Figures]] = {
            "SUMO, 1 thread": partial(run_sumo, sumo, net, routes, args.duration, folder),
            "cognitive, 1 thread": partial(run_ca2rve, binary, case, args.duration, 1),
            "cognitive, 2 threads": partial(run_ca2rve, binary, case, args.duration, 2),
            "simplified, 1 thread": partial(run_ca2rve, binary, simplified, args.duration, 1),
        }
        results = medians(runs, args.repeat)
    version = execute([sumo / "sumo", "--version"])[0].splitlines()[0]
    print(f"{version}; ca2rve run {' '.join(map(str, case))}; {args.duration:g} s in steps of {STEP_S} s")
    print_table(results)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
