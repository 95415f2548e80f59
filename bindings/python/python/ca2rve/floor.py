"""Floor plans, and the people on them."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Protocol, runtime_checkable

from ._convert import Point


@runtime_checkable
class HasGeometry(Protocol):
    """Such as shapely's geometries and GeoPandas' frames."""

    @property
    def __geo_interface__(self) -> Mapping[str, Any]: ...


Shape = str | HasGeometry | Mapping[str, Any]
"""WKT, GeoJSON as text or as a dictionary, or a shapely object, in metres."""

Span = float | tuple[float, float]
"""One value for all, or the two ends of a uniform distribution."""


def _text(shape: Shape) -> str:
    if isinstance(shape, str):
        return shape
    return json.dumps(shape.__geo_interface__ if isinstance(shape, HasGeometry) else shape)


def _span(name: str, span: Span | None) -> dict[str, float | None]:
    least, most = span if isinstance(span, Sequence) else (span, None)
    return {name: least, f"{name}_up_to": most}


@dataclass(frozen=True)
class Floor:
    """One floor of a building. `plan` is the area to walk on, or the `Path` of a file that holds it.

    An exit is a line on the outline, which is also a door, or a polygon in which people are out. A door is a line from wall
    to wall. The `alarm` sounds after so many seconds, and with `contagion` fear spreads.

    >>> import ca2rve
    >>> room = Floor("POLYGON ((0 0, 8 0, 8 5, 0 5, 0 0))", exits={"east": "LINESTRING (8 2, 8 3)"}, alarm=0)
    >>> ca2rve.Simulation(floor=room, people=[People(10)]).run().summary()["escaped"]
    10
    """

    plan: Shape | os.PathLike[str]
    _: KW_ONLY
    exits: Mapping[str, Shape] = field(default_factory=dict)
    doors: Mapping[str, Shape] = field(default_factory=dict)
    closed: Sequence[str] = ()
    alarm: float | None = None
    contagion: bool = False

    def _written(self) -> dict[str, Any]:
        if isinstance(self.plan, os.PathLike):
            os.stat(self.plan)
        return ({"file": self.plan} if isinstance(self.plan, os.PathLike) else {"plan": _text(self.plan)}) | {
            "exits": {name: _text(it) for name, it in self.exits.items()},
            "doors": {name: _text(it) for name, it in self.doors.items()},
            "closed": self.closed,
            "alarm": self.alarm,
            "contagion": self.contagion,
        }


@dataclass(frozen=True)
class People:
    """Some people who enter at once: one `at` a point, or several `within` a polygon, which by default is everywhere.

    The `mind` is evacuee, street, stroller, resident, visitor or script. `response` is the seconds from the alarm to setting
    off. They take the quickest of the exits that they see or that `knows` names, unless one `exit` is assigned to them. A
    script follows its `path`, and a visitor finds the booths that `visits` names.
    """

    count: int = 1
    _: KW_ONLY
    mind: str | None = None
    name: str | None = None
    at: Point | None = None
    within: Shape | None = None
    speed: Span | None = None
    response: Span | None = None
    profile: Sequence[float] | None = None
    knows: Sequence[str] | None = None
    exit: str | None = None
    path: Sequence[Point] = ()
    visits: Sequence[str] | None = None

    def _written(self) -> dict[str, Any]:
        within = None if self.within is None else _text(self.within)
        return vars(self) | {"within": within} | _span("speed", self.speed) | _span("response", self.response)


@dataclass(frozen=True)
class Place:
    """A point that `offers` sit, exercise, wheel, seesaw, home, work, shop, leisure, booth or information.

    A stroller who uses it stays at one of its `seats`.
    """

    name: str
    offers: str
    at: Point
    seats: Sequence[Point] = ()
