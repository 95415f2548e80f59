#!/usr/bin/env python3
"""Time the same run with and without its buildings, in turns on one thread, and print what they add to a step.

Example: bench/buildings.py target/release/ca2rve --vehicles 120 --duration 1800
"""

import argparse
import json
import statistics
import subprocess
import sys


def seconds_per_update(command: list[str], buildings: str) -> float:
    flags = ["--threads", "1", "--json", "--buildings", buildings]
    done = subprocess.run([*command, *flags], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stderr)
    summary = json.loads(done.stdout)
    if not summary["agent_updates"] or (buildings == "on" and not summary["buildings"]):
        sys.exit("the run needs both buildings and somebody who moves")
    return float(summary["stepping_s"] / summary["agent_updates"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary", help="the ca2rve program")
    parser.add_argument("run", nargs=argparse.REMAINDER, help="the arguments of `ca2rve run`")
    arguments = parser.parse_args()
    command = [arguments.binary, "run", *arguments.run]
    ratios = [seconds_per_update(command, "on") / seconds_per_update(command, "off") for _ in range(5)]
    print(f"with buildings: {statistics.median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
