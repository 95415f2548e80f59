"""Standard tasks, and drivers that are fitted to recorded ones."""

import collections.abc
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import pandas as pd
from tqdm.auto import tqdm

from . import _native
from ._convert import File, Profiles, check_cells, numeric
from ._drivers import Affect, Appraisals, Following, Switches, people_of, settings
from ._frames import frame
from .mapping import Mapping

TASKS = {name: tuple(measures) for name, measures in _native.task_measures()}
"""The standard tasks, each with the columns that it gives."""

DRIVE = ["time", "leader_position", "leader_speed", "follower_position", "follower_speed", "leader_length"]

# So many are driven between two chances for Ctrl-C. A law in Python gives those by itself, and is faster with more.
_BATCH, _BATCH_OF_A_LAW = 32, 512


def tasks(
    profiles: Profiles,
    tasks: str | Iterable[str] = tuple(TASKS),
    *,
    mapping: Mapping | File | None = None,
    emotion: collections.abc.Mapping[str, float] | None = None,
    seed: int | None = None,
    drivers: Literal["rule", "personality", "emotion"] | None = None,
    ideal: bool | None = None,
    inattention: Literal["none", "natural"] | None = None,
    distraction: float | None = None,
    fog: float | None = None,
    step: float | None = None,
    following: Following | None = None,
    emotions: Affect | None = None,
    appraisals: Appraisals | None = None,
    habits: Switches | None = None,
    human_factors: Switches | None = None,
    progress: bool = False,
) -> pd.DataFrame:
    """Puts each profile alone through some of the `TASKS`, on all cores.

    The table has the profiles' index, their traits, the measures, and the `crashes`. `emotion` holds anger, fear or
    relief at an intensity from 0 to 1, and the other keywords are those of a `Simulation`. Somebody's chance
    depends only on the id and the seed, so two conditions can be compared row by row.

    >>> import ca2rve
    >>> calm, angry = (tasks(ca2rve.prototypes(), "free_road", emotion={"anger": it}) for it in (0, 0.8))
    >>> bool((angry["free_speed"] > calm["free_speed"]).all())
    True
    """
    people, names = people_of(profiles), [tasks] if isinstance(tasks, str) else list(tasks)
    options = {
        "seed": seed,
        "drivers": drivers,
        "ideal": ideal,
        "inattention": inattention,
        "distraction": distraction,
        "fog": fog,
        "step": step,
        "appraisals": appraisals,
        "habits": habits,
        "human_factors": human_factors,
    }
    tables, size = [], _BATCH_OF_A_LAW if callable(following) else _BATCH
    with tqdm(total=len(people), unit="driver", disable=not progress) as bar:
        for first in range(0, max(len(people), 1), size):
            some = people.iloc[first : first + size]
            given = settings(options, mapping=mapping, following=following, emotions=emotions, people=some)
            table, notes = _native.tasks(*given[:2], names, list((emotion or {}).items()), given.law)
            tables.append(frame(table).drop(columns="id").set_index(some.index))
            bar.update(len(some))
    for note in notes:
        warnings.warn(note, stacklevel=2)
    return pd.concat(tables)


def calibrate(
    recording: File | pd.DataFrame,
    *,
    held_out: float = 0.0,
    mapping: Mapping | None = None,
    speed_limit: float | None = None,
) -> pd.DataFrame:
    """Fits the stock driver, and the nearest profile, to each follower of a recording.

    The recording has the columns time, leader_position, leader_speed, follower_position, follower_speed and
    leader_length in SI units, where positions are those of the front bumpers. A column `pair` tells drives apart.

    The table has a row for each: the parameters and traits, those that the drive leaves `unidentified`, and each
    one's 95% interval as `_low` and `_high`. `gap_error` is the root mean square error over the mean gap, in the
    last `held_out` share if there is one. Beside it are those of an average stock driver and of a fitted plain IDM.
    """
    fitting = (held_out, (mapping or Mapping()).to_toml(), speed_limit)
    if not isinstance(recording, pd.DataFrame):
        try:
            return frame(_native.calibrate_file(Path(recording).read_bytes(), fitting)).set_index("pair")
        except ValueError as error:
            raise ValueError(f"{recording}: {error}") from None
    if absent := [name for name in DRIVE if name not in recording]:
        raise ValueError(f"the recording has no column {', '.join(absent)}")
    if recording.empty:
        raise ValueError("the recording has no rows")
    numbers = numeric(recording[DRIVE])
    check_cells(numbers, -1e10, 1e10)
    names = recording["pair"] if "pair" in recording else pd.Series("", recording.index)
    if names.isna().any():
        raise ValueError(f"row {names.index[names.isna()][0]}, column pair: the name is missing")
    pairs = dict(list(numbers.groupby(names.to_numpy(), sort=False)))
    drives = [
        (str(name), [str(it) for it in rows.index], rows.to_numpy().tobytes()) for name, rows in pairs.items()
    ]
    table = frame(_native.calibrate(drives, fitting))
    return table.drop(columns="pair").set_index(pd.Index(list(pairs), name="pair"))
