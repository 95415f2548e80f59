"""What a host with a world of its own does with a simulation: players, scenery, physics, ray casts and animation."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.lib.recfunctions import unstructured_to_structured
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._convert import Point, to_json

Kind = Literal["car", "truck", "bus", "bicycle", "emergency", "pedestrian"]

ACTUATION = np.dtype(
    [("id", "u8"), *((name, "f8") for name in ["throttle", "brake", "steering", "deviation"]), ("gear", "i1")]
)
"""A row of `Simulation.actuations`. The steering is in radians, and the gear is 1 or -1."""

_ANGLES = ["pitch", "roll", "steering", "gaze", "qx", "qy", "qz", "qw"]
_FLAGS = ["is_looking_away", "is_honking", "has_siren", "is_reversing", "has_hazard_lights"]
ANIMATION = np.dtype(
    [
        ("id", "u8"),
        *((name, "f8") for name in [*_ANGLES, "negative", "positive"]),
        *((name, "?") for name in _FLAGS),
        ("activity", "U16"),
    ]
)
"""A row of `Simulation.animations`. The pitch raises the nose, and the roll lowers the right side."""


class Engine:
    """That part of `Simulation`."""

    _native: _native.Simulation

    def find(self, agent: int | str) -> int:
        """The id of the agent or player with this name, or of the participant with this id as text. An id stands for itself."""
        found = self._native.find(agent) if isinstance(agent, str) else agent
        if found is None or found < 0:
            raise LookupError(f"nobody is called {agent!r}")
        return found

    def add_player(self, name: str, kind: Kind, position: Point, heading: float = 0.0) -> int:
        """Adds a standing body that you move, and that everybody else respects."""
        return self._native.add_player(name, kind, position, heading)

    def move_player(self, player: int | str, position: Point, heading: float, speed: float) -> None:
        """Says where a player is now. Without further calls it coasts to a stop."""
        self._native.move_player(self.find(player), position, heading, speed)

    def add_prop(self, position: Point, size: Point, heading: float = 0.0) -> int:
        """Puts up a box of this length, width and height that blocks the drivers' view."""
        return self._native.add_prop(position, heading, size)

    def add_obstacle(self, position: Point, size: Point) -> int:
        """Blocks the lane at `position` with an obstacle of this length and width."""
        return self._native.add_obstacle(position, size)

    def remove(self, agent: int | str) -> None:
        """Takes an agent, a player, a prop or an obstacle away."""
        self._native.remove(self.find(agent))

    def set_observers(self, points: Sequence[Point]) -> None:
        """Replaces the points around which the levels of detail are chosen."""
        self._native.set_observers(points)

    def set_indicator(self, player: int | str, side: Literal["left", "right"] | None) -> None:
        """Shows that a player changes to the lane on that side, or where there is none takes the next turn."""
        if side not in ("left", "right", None):
            raise ValueError(f'an indicator is "left", "right" or None, and not {side!r}')
        _native.set_indicator(self._native, self.find(player), None if side is None else side == "left")

    def animations(self) -> NDArray[np.void]:
        """A row of `ANIMATION` for each of the poses, in the same order."""
        numbers, activities = _native.animations(self._native)
        names = list(ANIMATION.names or ())[:-1]
        rows = np.zeros(len(activities), ANIMATION)
        for name, column in zip(names, np.frombuffer(numbers).reshape(-1, len(names)).T, strict=True):
            rows[name] = column
        rows["activity"] = activities
        return rows

    def attach_chassis(self, agent: int | str, **chassis: float | bool) -> None:
        """Lets your physics move a driver's vehicle. In each frame, report the bodies, advance, and apply the actuations.

        The keywords are `acceleration`, `braking`, `grip`, `steering_lock`, `wheelbase` and `reports_contact`.
        """
        _native.set_chassis(self._native, self.find(agent), to_json(chassis))

    def detach_chassis(self, agent: int | str) -> None:
        """Lets the vehicle move by itself again, from wherever it is."""
        _native.set_chassis(self._native, self.find(agent), None)

    def report_bodies(
        self,
        ids: Sequence[int] | NDArray[np.integer],
        positions: ArrayLike,
        headings: ArrayLike,
        velocities: ArrayLike,
    ) -> None:
        """Says where vehicles with a chassis are now, with a row of x, y and z for each. If one is wild, none is taken."""
        parts = [np.asarray(it, dtype=np.float64) for it in (positions, headings, velocities)]
        shapes, count = [it.shape for it in parts], len(ids)
        if count and shapes != [(count, 3), (count,), (count, 3)]:
            raise ValueError(
                f"{count} ids need the shapes ({count}, 3), ({count},) and ({count}, 3), not {shapes}"
            )
        _native.report_bodies(self._native, [self.find(it) for it in ids], np.column_stack(parts).tobytes())

    def actuations(self) -> NDArray[np.void]:
        """A row of `ACTUATION` for each vehicle with a chassis, in the order of their ids."""
        rows = np.frombuffer(_native.actuations(self._native)).reshape(-1, len(ACTUATION.names or ()))
        return np.asarray(unstructured_to_structured(rows, ACTUATION))

    def report_contact(self, agent: int | str, other: int | str | None = None) -> None:
        """Makes a wreck of a vehicle that has crashed into `other`, or into your scenery."""
        _native.report_contact(self._native, self.find(agent), None if other is None else self.find(other))

    def use_ray_casts(self, is_on: bool = True) -> None:
        """Sets whether your scenery blocks the view. While it does, answer the `sight_rays` before every step."""
        _native.use_ray_casts(self._native, is_on)

    def sight_rays(self, budget: int) -> NDArray[np.float64]:
        """At most `budget` rays, the most urgent first, in the shape (rays, 2, 3): each is an eye and a point."""
        return np.frombuffer(_native.sight_rays(self._native, budget)).reshape(-1, 2, 3)

    def answer_rays(self, is_blocked: ArrayLike) -> None:
        """Says of each of the last `sight_rays` whether scenery lies on it."""
        _native.answer_rays(self._native, np.asarray(is_blocked, dtype=bool).ravel().tolist())
