#!/usr/bin/env python3
"""Step the same traffic and read every pose, from Rust, C and Python, and compare their CPU time.

The three take short turns on one core, so that they meet the same load and the same traffic. It needs Linux, a
C compiler, and the Python package installed from a release build.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
STEPS_IN_A_TURN = 10
WARM_UP_STEPS = 100


class Host:
    def __init__(self, command: list[str | Path]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def cpu_seconds(self) -> float:
        tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    def take(self, steps: int) -> tuple[float, float]:
        """The CPU time of so many steps, and the sum of all x that was read."""
        assert self.process.stdin and self.process.stdout
        before = self.cpu_seconds()
        print(steps, file=self.process.stdin, flush=True)
        total = float(self.process.stdout.readline())
        while Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(") ")[2][0] == "R":
            os.sched_yield()
        return self.cpu_seconds() - before, total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vehicles", type=int, default=5000)
    parser.add_argument("--turns", type=int, default=100)
    parser.add_argument(
        "--built", type=Path, help="a folder under target/ that has the C library and its example"
    )
    arguments = parser.parse_args()

    built = arguments.built or TARGET / "release"
    if not arguments.built:
        subprocess.run(
            ["cargo", "build", "--release", "-p", "ca2rve-c", "--lib", "--examples"], cwd=ROOT, check=True
        )
    library = [f"-I{ROOT}/bindings/c/include", f"-L{built}", f"-Wl,-rpath,{built.resolve()}", "-lca2rve_c"]
    subprocess.run(["cc", "-O2", HERE / "stepping.c", *library, "-o", built / "stepping-c"], check=True)

    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    size = max(2, round(math.sqrt(arguments.vehicles / 12.5)))
    options = json.dumps({"input": f"grid:{size}:200", "vehicles": arguments.vehicles, "threads": 1})
    hosts = {
        "Rust": Host([built / "examples/stepping", options]),
        "C": Host([built / "stepping-c", options]),
        "Python": Host([sys.executable, HERE / "stepping.py", options]),
    }
    for host in hosts.values():
        host.take(WARM_UP_STEPS)
    times: dict[str, list[float]] = {name: [] for name in hosts}
    for turn in range(arguments.turns):
        order = list(hosts)[turn % 3 :] + list(hosts)[: turn % 3]
        results = {name: hosts[name].take(STEPS_IN_A_TURN) for name in order}
        for name, (seconds, total) in results.items():
            if not math.isclose(total, results["Rust"][1], rel_tol=1e-9):
                sys.exit(f"{name} read other poses than Rust")
            times[name].append(seconds)
    print(f"{options}, {arguments.turns} turns of {STEPS_IN_A_TURN} steps")
    for name, host in hosts.items():
        host.process.communicate()
        ratio = statistics.median(own / rust for own, rust in zip(times[name], times["Rust"], strict=True))
        milliseconds = 1e3 * statistics.median(times[name]) / STEPS_IN_A_TURN
        print(f"{name:8}{milliseconds:7.3f} ms a step, {ratio:.3f} times Rust (medians)")


if __name__ == "__main__":
    main()
