#!/usr/bin/env python3
"""Walk the same people through a hall of 300 m by 50 m with JuPedSim and with ca2rve-crowd.

Both use one thread and steps of 0.1 s, and are measured in CPU time without setting up. JuPedSim uses its
collision-free speed model. It needs Linux or macOS, and `pip install jupedsim`.
"""

import argparse
import importlib
import json
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
STEP_S = 0.1
LENGTH_M, WIDTH_M = 300, 50


class Start(NamedTuple):
    x: float
    y: float
    speed: float
    exit_x: float


class Figures(NamedTuple):
    updates_per_s: float
    mean_speed: float


def execute(command: list[str]) -> str:
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed with status {done.returncode}:\n{done.stderr[-2000:]}")
    return done.stdout


def build_hall() -> str:
    print("building the benchmark", file=sys.stderr)
    flags = ["-p", "ca2rve-crowd", "--bench", "hall", "--no-run", "--message-format", "json"]
    messages = map(json.loads, execute(["cargo", "bench", *flags]).splitlines())
    return next(str(message["executable"]) for message in messages if message.get("executable"))


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_ca2rve(program: str, people: int, steps: int, case: str) -> tuple[Figures, list[Start]]:
    began = cpu_of_children()
    execute([program, str(people), "0", case])
    set_up = cpu_of_children() - began
    result = json.loads(execute([program, str(people), str(steps), case]))
    seconds = max(cpu_of_children() - began - 2 * set_up, 1e-6)
    figures = Figures(people * steps / seconds, result["mean_speed"])
    return figures, [Start(*start) for start in result["starts"]]


def run_jupedsim(starts: list[Start], steps: int) -> Figures:
    jps = importlib.import_module("jupedsim")
    hall = [(0, 0), (LENGTH_M, 0), (LENGTH_M, WIDTH_M), (0, WIDTH_M)]
    simulation = jps.Simulation(model=jps.CollisionFreeSpeedModel(), geometry=hall, dt=STEP_S)
    routes = {}
    for x in sorted({start.exit_x for start in starts}):
        stage = simulation.add_exit_stage(
            [(x - 0.4, 0), (x + 0.4, 0), (x + 0.4, WIDTH_M), (x - 0.4, WIDTH_M)]
        )
        routes[x] = {"stage_id": stage, "journey_id": simulation.add_journey(jps.JourneyDescription([stage]))}
    start_x = {}
    for start in starts:
        parameters = jps.CollisionFreeSpeedModelAgentParameters(
            position=(start.x, start.y), desired_speed=start.speed, **routes[start.exit_x]
        )
        start_x[simulation.add_agent(parameters)] = start.x
    began, updates = time.process_time(), 0
    for _ in range(steps):
        updates += simulation.agent_count()
        simulation.iterate()
    seconds = time.process_time() - began
    walked = statistics.fmean(abs(agent.position[0] - start_x[agent.id]) for agent in simulation.agents())
    return Figures(updates / seconds, walked / (steps * STEP_S))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--people", type=int, default=5000, help="at most 6000 (default: 5000)")
    parser.add_argument("--steps", type=int, default=180, help="at most 180, so nobody leaves (default: 180)")
    parser.add_argument("--repeat", type=int, default=3, help="runs to take the median of (default: 3)")
    args = parser.parse_args()
    if not (1 <= args.people <= 6000 and 1 <= args.steps <= 180 and args.repeat >= 1):
        parser.error("--people must be from 1 to 6000, --steps from 1 to 180, and --repeat at least 1")
    try:
        version = importlib.import_module("jupedsim").__version__
    except ImportError:
        sys.exit("JuPedSim is missing: pip install jupedsim")
    program = build_hall()
    print(f"JuPedSim {version}; {args.people} people; {args.steps} steps of {STEP_S} s")
    print(f"{'':20}{'updates per CPU second':>28}{'mean speed, m/s':>18}")
    for case in ("one-way", "two-way"):
        ours, theirs = [], []
        for _ in range(args.repeat):
            figures, starts = run_ca2rve(program, args.people, args.steps, case)
            ours.append(figures)
            theirs.append(run_jupedsim(starts, args.steps))
        peer = statistics.median_low(theirs)
        for name, figures in (("JuPedSim", peer), ("ca2rve", statistics.median_low(ours))):
            rate = f"{figures.updates_per_s:,.0f} ({figures.updates_per_s / peer.updates_per_s:.2f}x)"
            print(f"{case + ', ' + name:20}{rate:>28}{figures.mean_speed:>18.2f}")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
