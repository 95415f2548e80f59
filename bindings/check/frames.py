"""Runs a scenario as a game would: frames.py SCENARIO FRAMES_PER_SECOND SECONDS"""

import sys

import ca2rve

rate, seconds = map(int, sys.argv[2:])
simulation = ca2rve.Simulation(sys.argv[1], axes="godot")
for _ in range(rate * seconds):
    simulation.advance(1 / rate).poses()
print(simulation.state_hash)
