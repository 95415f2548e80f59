"""One agent in a world of your own."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from . import _native
from ._convert import TRAITS, Axes, Point, to_json
from .mapping import Mapping

Triple = tuple[float, float, float]


class Thing(NamedTuple):
    """Something that can be seen or heard: a box around `position`, which gives off `loudness` decibels."""

    id: int
    position: Point
    size: Point = (0.0, 0.0, 0.0)
    yaw: float = 0.0
    saliency: float = 1.0
    loudness: float = 0.0
    category: int = 0


class Percept(NamedTuple):
    """What is remembered of a thing, `age` seconds after it was sensed by "sight", "hearing", "touch" or being "told"."""

    id: int
    position: Point
    age: float
    saliency: float
    clarity: float
    category: int
    sense: str


class Individual:
    """A personality with emotions, senses, attention and memory. Your own logic decides what it does.

    >>> guard = Individual()
    >>> for _ in range(20):
    ...     guard.update(0.1, (0, 0, 1.7), 0, [Thing(1, (9, 2, 1)), Thing(2, (9, -2, 1))], lambda a, b, id: b[1] < 0)
    >>> [percept.id for percept in guard.percepts()]
    [1]
    """

    def __init__(
        self,
        profile: Point = (0.0,) * 5,
        *,
        seed: int = 0,
        body: int | None = None,
        range: float | None = None,
        field_of_view: float | None = None,
        capacity: int | None = None,
        interests: dict[int, float] | None = None,
        mapping: Mapping | None = None,
        axes: Axes = "map",
    ) -> None:
        nature = {
            "profile": profile,
            "seed": seed,
            "body": body,
            "range": range,
            "field_of_view": field_of_view,
            "capacity": capacity,
            "interests": interests,
            "mapping": None if mapping is None else mapping.to_toml(),
        }
        self._native = _native.Individual(to_json(nature), axes)

    def update(
        self,
        seconds: float,
        eye: Point,
        yaw: float,
        things: Iterable[Thing],
        is_blocked: Callable[[Triple, Triple, int], bool] | None = None,
    ) -> None:
        """Lets time pass. Every 0.1 s, `is_blocked(eye, point, id)` is asked about the things in view."""
        self._native.update(seconds, eye, yaw, list(things), is_blocked)

    def exposure(
        self,
        thing: Thing,
        light: float = 1.0,
        is_blocked: Callable[[Triple, Triple, int], bool] | None = None,
    ) -> float:
        """How plainly a thing shows as of the last update, from 0 to 1, in a light from 0 to 1."""
        return self._native.exposure(thing, light, is_blocked)

    def be_hit(self, attacker: Thing) -> None:
        """It is hit, and knows at once from where."""
        self._native.be_hit(attacker)

    def be_told(self, percept: Percept) -> None:
        """An ally tells it one of its own percepts, which it then has, half as clear."""
        figures = (percept.age, percept.saliency, percept.clarity)
        self._native.be_told(percept.id, percept.position, figures, percept.category)

    def feel(self, negative: float = 0.0, positive: float = 0.0) -> None:
        """An incident. A second of waiting at a junction is a negative 0.2."""
        self._native.feel(negative, positive)

    def percepts(self) -> list[Percept]:
        """What it is aware of."""
        return [
            Percept(id, tuple(position), age, saliency, clarity, category, sense)
            for id, position, (age, saliency, clarity), category, sense in self._native.percepts()
        ]

    def parameter(self, name: str) -> float:
        """The present value of a task parameter, such as "politeness"."""
        return self._native.parameter(name)

    @property
    def gaze(self) -> float:
        """The yaw of its gaze."""
        return self._native.gaze()

    @property
    def emotions(self) -> dict[str, float]:
        """Its negative and positive emotion, from 0 to 1."""
        return dict(zip(["negative", "positive"], self._native.emotions(), strict=True))

    @property
    def profile(self) -> dict[str, float]:
        """Its personality, as emotion has shifted it."""
        return dict(zip(TRAITS, self._native.profile(), strict=True))

    def __getstate__(self) -> bytes:
        return self._native.snapshot()

    def __setstate__(self, snapshot: bytes) -> None:
        self._native = _native.Individual.restore(snapshot)
