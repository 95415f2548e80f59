"""The Python side of hosts.py. It does what c/examples/stepping.rs does."""

import json
import sys

import ca2rve

simulation = ca2rve.Simulation(**json.loads(sys.argv[1]))
for line in sys.stdin:
    print(sum(float(simulation.step().poses()["x"].sum()) for _ in range(int(line))), flush=True)
