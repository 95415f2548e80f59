"""A whole simulation."""

import contextvars
import json
import os
import threading
import warnings
from collections.abc import Sequence
from concurrent.futures import CancelledError
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from tqdm.auto import tqdm

from . import _native
from ._convert import Axes, File, Point, Profiles, profile_frame, to_json
from ._drivers import Affect, Appraisals, Following, Labels, Law, Switches, over_bytes, people_of, settings
from ._engine import Engine
from ._engine import Kind as Kind  # noqa: PLC0414
from ._frames import event_frame, frame, relabelled
from .floor import Floor, People, Place
from .mapping import Mapping
from .population import Population

if TYPE_CHECKING:
    import pedpy

POSE = np.dtype(
    [
        ("id", "u8"),
        *((name, "f8") for name in ["x", "y", "z", "heading", "speed", "length", "width"]),
        ("kind", "U10"),
        ("level", "U10"),
        ("is_player", "?"),
        ("is_braking", "?"),
        ("indicator", "i1"),
    ],
    align=True,
)
"""A row of `Simulation.poses`. The indicator is 1 for left, -1 for right, or 0."""

DEFAULT_DURATION = 120.0
WARNINGS_SHOWN = 8
ORIGIN = (0.0, 0.0, 0.0)

Observer = Literal["follow"] | Point

# Ctrl-C reaches only the main thread, so a sweep ends the runs on its own threads with this.
called_off: contextvars.ContextVar[threading.Event | None] = contextvars.ContextVar(
    "called_off", default=None
)


class Simulation(Engine):
    """Traffic on one map. The keywords are the flags of `ca2rve run`, with the same defaults.

    `input` is a map file, a .sumocfg, a scenario, "grid:N[:LENGTH]" or "crossroads", and by default the
    built-in town. `axes` and `origin` put points into an engine's space. One thread may use it at a time.
    Each of the `participants` drives once. `measure` records behaviour and conflicts, and can be a dictionary of
    the thresholds ttc, pet, drac and hard_braking. `following` is a law's name, or a function from an array of `CASE`
    to accelerations. `appraisals`, `habits` and `human_factors` are dictionaries of what is to differ from the stock.
    `splines` makes the map of a list of roads, or of all that a .roads file holds, with points in `axes`.
    A `floor`, its `places` and the `people` who enter at the start are in the map's own coordinates.

    A missing file raises FileNotFoundError, an unknown agent LookupError, and other bad input ValueError.
    """

    def __init__(
        self,
        input: File | None = None,
        *,
        vehicles: int | None = None,
        cyclists: int | None = None,
        pedestrians: int | None = None,
        routes: File | Sequence[File] = (),
        duration: float | None = None,
        step: float | None = None,
        seed: int | None = None,
        threads: int | None = None,
        drivers: Literal["rule", "personality", "emotion"] | None = None,
        level: Literal["cognitive", "simplified", "mesoscopic"] | None = None,
        observer: Observer | Sequence[Observer] | None = None,
        near: float | None = None,
        visible: float | None = None,
        budget: int | None = None,
        fog: float | None = None,
        distraction: float | None = None,
        ideal: bool | None = None,
        inattention: Literal["none", "natural"] | None = None,
        towing: float | None = None,
        mapping: Mapping | File | None = None,
        population: Population | None = None,
        resume: File | None = None,
        axes: Axes = "map",
        origin: Point = ORIGIN,
        participants: Profiles | File | None = None,
        measure: bool | dict[str, float] = False,
        following: Following | None = None,
        emotions: Affect | None = None,
        appraisals: Appraisals | None = None,
        habits: Switches | None = None,
        human_factors: Switches | None = None,
        splines: Sequence[dict[str, Any]] | dict[str, Any] | None = None,
        residents: int | None = None,
        follow: str | None = None,
        buildings: bool | None = None,
        start: float | None = None,
        floor: Floor | None = None,
        people: Sequence[People] = (),
        places: Sequence[Place] = (),
    ) -> None:
        routes = [routes] if isinstance(routes, str | os.PathLike) else list(routes)
        roster = participants if isinstance(participants, str | os.PathLike) else None
        enrolled = None if isinstance(participants, str | os.PathLike | None) else people_of(participants)
        is_built_in = isinstance(input, str) and (input == "crossroads" or input.startswith("grid:"))
        for file in [None if is_built_in else input, *routes, roster, resume]:
            if file is not None:
                os.stat(os.fspath(file))
        options = {
            "input": input,
            "splines": None
            if splines is None
            else {"version": 1, "axes": axes}
            | (splines if isinstance(splines, dict) else {"roads": splines}),
            "vehicles": vehicles,
            "cyclists": cyclists,
            "pedestrians": pedestrians,
            "routes": routes,
            "duration": duration,
            "step": step,
            "seed": seed,
            "threads": threads,
            "drivers": drivers,
            "level": level,
            "observer": observer,
            "near": near,
            "visible": visible,
            "budget": budget,
            "fog": fog,
            "distraction": distraction,
            "ideal": ideal,
            "inattention": inattention,
            "towing": towing,
            "resume": resume,
            "participants": roster,
            "measure": {} if measure is True else None if measure is False else measure,
            "appraisals": appraisals,
            "habits": habits,
            "human_factors": human_factors,
            "residents": residents,
            "follow": follow,
            "buildings": buildings,
            "start": start,
            "floor": None if floor is None else floor._written(),
            "people": [it._written() for it in people],
            "places": [vars(it) for it in places],
        }
        given = settings(
            options,
            mapping=mapping,
            following=following,
            emotions=emotions,
            population=population,
            people=enrolled,
        )
        self._native = _native.Simulation(*given, axes, origin)
        self._settings, self._law = (threads or 0, axes, origin), following if callable(following) else None
        self._duration = self._native.asked if duration is None else duration
        self._labels: Labels = {} if population is None else population._labels()
        self._labels |= {} if enrolled is None else {str(label): label for label in enrolled.index}
        for warning in self.warnings[:WARNINGS_SHOWN]:
            warnings.warn(warning, stacklevel=2)
        if len(self.warnings) > WARNINGS_SHOWN:
            warnings.warn(f"and {len(self.warnings) - WARNINGS_SHOWN} more in `warnings`", stacklevel=2)

    @classmethod
    def restore(
        cls,
        snapshot: bytes,
        *,
        threads: int = 0,
        axes: Axes = "map",
        origin: Point = ORIGIN,
        following: Law | None = None,
    ) -> Self:
        """Goes on from a snapshot bit for bit. One with a following law in Python needs that again."""
        simulation = cls.__new__(cls)
        simulation.__setstate__((snapshot, threads, axes, origin, None, following, {}))
        return simulation

    def snapshot(self) -> bytes:
        """Everything, the map included, as `ca2rve run --save` writes it. Pickling and copying use it too."""
        return self._native.snapshot()

    def __getstate__(self) -> tuple[Any, ...]:
        return (self.snapshot(), *self._settings, self._duration, self._law, self._labels)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        snapshot, threads, axes, origin, self._duration, *more = state
        self._settings, (self._law, self._labels) = (threads, axes, origin), more or (None, {})
        law = None if self._law is None else over_bytes(self._law)
        self._native = _native.Simulation.restore(snapshot, threads, axes, origin, law)

    def run(self, seconds: float | None = None, *, progress: bool = False) -> Self:
        """Takes the whole number of steps nearest to `seconds`, while other threads go on.

        By default that is the `duration`, or what the input asks for, or until all trips and evacuations are done, or 120 s.
        After Ctrl-C the simulation stands between two steps, and can go on.
        """
        steps = self._steps(seconds)
        self._native.clear_events()
        if not progress:
            self._take(steps, None)
        else:
            with tqdm(total=steps, unit="step") as bar:
                self._take(steps, bar)
        return self

    def step(self) -> Self:
        """Takes one step."""
        return self.run(self._native.dt())

    def advance(self, seconds: float) -> Self:
        """Lets a frame of any length up to a second pass. Poses are then interpolated to that time."""
        if seconds > 1:
            raise ValueError(f"a frame lasts at most 1 s; for {seconds} s there is `run`")
        self._native.clear_events()
        self._native.advance(seconds)
        return self

    def record(self, seconds: float | None = None, *, every: float | None = None) -> pd.DataFrame:
        """Runs, and gives the poses now and after `every` so many seconds, or every step, with their `time`.

        Their last columns are those of `agents`, from `lane` on.
        """
        left, stride = self._steps(seconds), 1 if every is None else max(1, self._steps(every) or 0)
        self._native.clear_events()
        frames, details, times = [self.poses()], [self._native.details()], [self.time]
        while self._take(stride if left is None else min(stride, left), None, left is None) == stride:
            left = None if left is None else left - stride
            frames.append(self.poses())
            details.append(self._native.details())
            times.append(self.time)
        table = pd.DataFrame(np.concatenate(frames))
        table.insert(0, "time", np.repeat(np.round(times, 6), [len(poses) for poses in frames]))
        return self._with_details(table, details)

    def trajectories(
        self, seconds: float | None = None, *, every: float | None = None
    ) -> "pedpy.TrajectoryData":
        """Runs as `record` does, and gives the paths of those on foot for PedPy, which has to be installed."""
        import pedpy

        interval = max(1, 1 if every is None else self._steps(every) or 0) * self._native.dt()
        began, poses = self.time, self.record(seconds, every=every)
        walkers = poses[poses["kind"] == "pedestrian"]
        frames = ((walkers["time"] - began) / interval).round().astype("int64")
        table = walkers[["id", "x", "y"]].astype({"id": "int64"}).assign(frame=frames)
        return pedpy.TrajectoryData(data=table.reset_index(drop=True), frame_rate=1 / interval)

    def _with_details(
        self, poses: pd.DataFrame, details: list[tuple[list[str | None], bytes]]
    ) -> pd.DataFrame:
        acceleration, leader, gap = np.frombuffer(b"".join(it[1] for it in details)).reshape(-1, 3).T
        lanes = pd.array([lane for it in details for lane in it[0]], dtype="string")
        poses = poses.assign(
            lane=lanes, acceleration=acceleration, leader=pd.Series(leader).astype("Int64"), gap=gap
        )
        if ids := self._native.participants(poses["id"][poses["lane"].notna()].unique().tolist()):
            poses["participant"] = (
                relabelled(list(ids.values()), self._labels).set_axis(list(ids)).reindex(poses["id"]).array
            )
        return poses

    def _steps(self, seconds: float | None) -> int | None:
        """None stands for until all trips are done."""
        seconds = self._duration if seconds is None else seconds
        if seconds is None:
            return None if self._native.awaits_trips() else self._steps(DEFAULT_DURATION)
        if not 0 <= seconds <= 1e9:
            raise ValueError(f"expected seconds from 0 to 1e9, and not {seconds}")
        return int(seconds / self._native.dt() + 0.5)

    def _take(self, steps: int | None, bar: "tqdm[Any] | None", until_done: bool = False) -> int:
        total, stop = 0, called_off.get()
        while steps is None or total < steps:
            if stop is not None and stop.is_set():
                raise CancelledError
            taken = self._native.run(2**62 if steps is None else steps - total, until_done or steps is None)
            if taken == 0:
                break
            total += taken
            if bar is not None:
                bar.update(taken)
        return total

    @property
    def time(self) -> float:
        """The simulated time in seconds."""
        return self._native.time()

    @property
    def state_hash(self) -> str:
        """16 hexadecimal digits over all changing state. Equal runs have equal hashes, in every host."""
        return str(self.summary()["state_hash"])

    @property
    def warnings(self) -> list[str]:
        """All warnings about the map, the demand and the options."""
        return self._native.warnings

    def poses(self) -> NDArray[np.void]:
        """A row of `POSE` for each body, in the order of their ids. Mesoscopic agents have none."""
        return np.frombuffer(self._native.poses(), POSE)

    def agents(self) -> pd.DataFrame:
        """The poses as a data frame, with the `name` that a trip, a spawn or a player has.

        Drivers also have their `lane`, `acceleration`, `leader` and `gap`, and any `participant`.
        """
        table = pd.DataFrame(self.poses())
        table.insert(1, "name", table["id"].map(dict(self._native.names())))
        return self._with_details(table, [self._native.details()])

    def people(self) -> pd.DataFrame:
        """A row for each resident, person of a demand and pedestrian, wherever they are, in the map's own coordinates."""
        return pd.DataFrame(self._native.people(), columns=["id", "name", "x", "y", "doing", "level"])

    def enter(self, people: People) -> list[int]:
        """Lets people enter the floor or the street now, and returns their ids."""
        return self._native.enter(to_json(people._written()))

    def behaviour(self) -> pd.DataFrame:
        """A row for each driver since the start, with its traits and how it drove. It needs `measure`."""
        if waiting := self._native.participants_waiting():
            warnings.warn(
                f"{len(waiting)} participants, from {waiting[0]} on, have had no car yet", stacklevel=2
            )
        return frame(self._native.behaviour(), self._labels)

    def conflicts(self) -> pd.DataFrame:
        """A row for each conflict and crash since the start. It needs `measure`."""
        return frame(self._native.conflicts(), self._labels)

    def summary(self) -> dict[str, Any]:
        """The totals that `ca2rve run --json` prints."""
        return dict(json.loads(self._native.summary()))

    def events(self) -> pd.DataFrame:
        """What happened in the last run, step, frame or recording, and through calls just before it.

        The columns are always the same, and empty where an event has no such thing.
        """
        return event_frame(self.event_list())

    def event_list(self) -> list[dict[str, Any]]:
        """The same as dictionaries, which cost next to nothing in a loop over steps."""
        return list(json.loads(self._native.events()))

    def explain(self, agent: int | str) -> dict[str, Any]:
        """What an agent sees, believes, feels and is about."""
        return dict(json.loads(self._native.explain(self.find(agent))))

    def parameters(self, agent: int | str) -> "pd.Series[float]":
        """The stock task parameters of a driver as of its last decision, with its spread and its emotion in them."""
        names = list(Mapping.drivers())
        return pd.Series(self._native.parameters(self.find(agent), names), names, dtype=float)

    def lanes(self) -> pd.DataFrame:
        """The points of the centre line of every lane and connector, in driving order."""
        lanes = json.loads(self._native.lanes())
        rows = [(it["name"], it["is_connector"], *point) for it in lanes for point in it["points"]]
        return pd.DataFrame(rows, columns=["lane", "is_connector", "x", "y", "z"])

    def lights(self) -> pd.DataFrame:
        """Each traffic light's connector or crossing, its stop line, and what it shows."""
        rows = [(lane, *at, yaw, shown.lower()) for lane, at, yaw, shown in json.loads(self._native.lights())]
        return pd.DataFrame(rows, columns=["lane", "x", "y", "z", "heading", "aspect"])

    def command(self, **command: Any) -> None:
        """Carries out one command of a scenario, such as `command(speed={"agent": "v3", "speed": 5})`."""
        self._native.command(to_json(command))

    def spawn(self, participant: Profiles, lane: str, at: float, **more: Any) -> int:
        """Puts a car on the road, driven by a row of profiles such as `people.loc[17]`, and returns its id.

        The keywords are those of the command `spawn`. Its name is by default the participant's id.
        """
        people = (
            people_of(participant) if isinstance(participant, pd.DataFrame) else profile_frame(participant)
        )
        if len(people) != 1 or not (
            isinstance(participant, pd.DataFrame) or getattr(participant, "name", None) is not None
        ):
            raise ValueError("expected one row of a data frame of profiles")
        label = people.index[0]
        spawn = {
            "name": str(label),
            "participant": str(label),
            "profile": people.iloc[0],
            "lane": lane,
            "at": at,
        } | more
        self.command(spawn=spawn)
        self._labels[str(label)] = label
        return self.find(str(spawn["name"]))
