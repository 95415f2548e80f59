"""A Gymnasium environment (the extra `gym`), which importing this module registers as `ca2rve/Driving-v0`."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._convert import File
from .simulation import Simulation

Array = NDArray[np.float32]
Observation = dict[str, Array]

OWN = ("speed", "steering", "offset", "heading", "speed_limit", "light_distance", "green", "amber", "red")
NEIGHBOUR = ("present", "forward", "left", "velocity_forward", "velocity_left", "length", "width")
WAYPOINTS = (3, 6, 10, 16, 25, 40)
"""The metres along the route of the rows of `route`, each forward and to the left."""

_FARTHEST = 1100.0
_CRASH, _VIOLATION, _METRES_A_POINT = 10.0, 1.0, 10.0


class DrivingEnv(gymnasium.Env[Any, Array]):
    """Drives one car through a `Simulation` of this `input`, with these `settings`, along random turns.

    An action holds for `action_seconds`, and has three parts from -1 to 1: the pedal, from the hardest braking to
    full throttle; the wheel, to the left; and the gaze, where the ends are full glances that take in the mirrors.

    An observation has the car's `OWN` numbers, the `route` ahead, and a `NEIGHBOUR` row for each of the nearest
    `neighbours` that are in sight. Range, field of view and occlusion are those of the drivers.

    The reward is 0.1 for each metre along the route, less 1 for a broken rule and 10 for an ending other than
    "arrived". `info["ending"]` is that, "collision", "off_road" or "off_route". An episode starts at a standstill
    where nobody has to brake for it, after `warm_up` seconds of traffic, and is truncated after `seconds`.
    """

    metadata = {"render_modes": []}  # noqa: RUF012 (Gymnasium's own form)

    def __init__(
        self,
        input: File | None = None,
        *,
        neighbours: int = 8,
        action_seconds: float = 0.2,
        seconds: float = 120.0,
        warm_up: float = 5.0,
        render_mode: None = None,
        **settings: Any,
    ) -> None:
        if render_mode is not None:
            raise ValueError("it draws nothing; `simulation.poses()` has all that a picture needs")
        if neighbours < 1 or not (0 < action_seconds <= 10 and seconds > 0):
            raise ValueError("expected a neighbour or more, actions of up to 10 s, and a length above 0")
        if "seed" in settings:
            raise ValueError("the seed goes to `reset`")
        self._input = input
        self._settings: dict[str, Any] = {"threads": 1} | settings
        self._action_seconds, self._seconds, self._warm_up = action_seconds, seconds, warm_up
        self._shapes = {
            "own": (len(OWN),),
            "route": (len(WAYPOINTS), 2),
            "neighbours": (neighbours, len(NEIGHBOUR)),
        }
        self.action_space = spaces.Box(-1.0, 1.0, (3,), np.float32)
        boxes: dict[str, spaces.Space[Any]] = {
            name: spaces.Box(-_FARTHEST, _FARTHEST, shape, np.float32) for name, shape in self._shapes.items()
        }
        self.observation_space = spaces.Dict(boxes)
        self.simulation: Simulation | None = None
        """That of the present episode, in which the car is the player `car`."""
        self.car = -1

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        own_seed = int(self.np_random.integers(2**63))
        simulation = Simulation(self._input, seed=own_seed, **self._settings).run(self._warm_up)
        self.car, self.simulation = simulation._native.begin_episode(own_seed), simulation
        self._end, self._progress, self._violations = simulation.time + self._seconds, 0.0, 0
        self._has_ended = False
        return self._observe(simulation, 0.0), self._info("")

    def step(self, action: Array) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if (simulation := self.simulation) is None:
            raise gymnasium.error.ResetNeeded("call `reset` first")
        parts = np.asarray(action, dtype=np.float64)
        if parts.shape != (3,) or np.isnan(parts).any():
            raise ValueError(
                f"an action is three numbers, for the pedal, the wheel and the gaze, and not {action}"
            )
        steps = max(1, round(self._action_seconds / simulation._native.dt()))
        progress, violations, ending = simulation._native.drive(parts[0], parts[1], steps)
        reward = (progress - self._progress) / _METRES_A_POINT - _VIOLATION * (violations - self._violations)
        reward -= _CRASH * (ending not in (None, "arrived") and not self._has_ended)
        self._progress, self._violations, self._has_ended = progress, violations, ending is not None
        is_over = ending is None and simulation.time > self._end - 1e-6
        return self._observe(simulation, parts[2]), reward, self._has_ended, is_over, self._info(ending or "")

    def _info(self, ending: str) -> dict[str, Any]:
        return {"ending": ending, "metres": self._progress, "violations": self._violations}

    def _observe(self, simulation: Simulation, gaze: float) -> Observation:
        observation = {name: np.zeros(shape, np.float32) for name, shape in self._shapes.items()}
        for array, numbers in zip(observation.values(), simulation._native.observe(gaze), strict=True):
            values = np.frombuffer(numbers)[: array.size]
            array.flat[: len(values)] = values.clip(-_FARTHEST, _FARTHEST)
        return observation


gymnasium.register("ca2rve/Driving-v0", entry_point="ca2rve.gym:DrivingEnv")
