"""The settings that say who drives and how, on their way to the native half."""

import collections.abc
import os
from collections.abc import Callable, Hashable
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ._convert import TRAITS, File, Profiles, profile_frame, to_json
from .emotion_models import EmotionModel, OccModel
from .mapping import Mapping
from .population import Population

CASE = np.dtype(
    [
        (name, "f8")
        for name in [
            *["speed", "desired_speed", "gap", "leader_speed", "leader_acceleration"],
            *["headway", "acceleration", *TRAITS],
        ]
    ]
)
"""A row of what a following law gets. On a free road the gap is infinite, and the leader's speed is its own."""

Law = Callable[[NDArray[np.void]], ArrayLike]
Following = Literal["idm", "gipps", "krauss"] | Law
Affect = Literal["dimensional", "occ"] | EmotionModel | OccModel
Appraisals = collections.abc.Mapping[str, collections.abc.Mapping[str, float]]
Switches = collections.abc.Mapping[str, bool]
Labels = dict[str, Hashable]


class Settings(NamedTuple):
    options: str
    objects: str
    law: Callable[[bytes], bytes] | None


def people_of(profiles: Profiles) -> pd.DataFrame:
    """Profiles by their ids, which are in the index, or else in a column `id`."""
    if isinstance(profiles, pd.DataFrame) and "id" in profiles and profiles.index.name is None:
        profiles = profiles.set_index("id")
    people = profile_frame(profiles)
    if (twice := pd.Index([str(label) for label in people.index]).duplicated()).any():
        raise ValueError(f"two participants have the id {people.index[twice][0]}")
    return people


def over_bytes(law: Law) -> Callable[[bytes], bytes]:
    def answer(rows: bytes) -> bytes:
        cars = np.frombuffer(rows, CASE)
        accelerations = np.asarray(law(cars), dtype=np.float64)
        if accelerations.shape != cars.shape:
            raise ValueError(f"following: the law gave the shape {accelerations.shape} for {len(cars)} rows")
        return accelerations.tobytes()

    return answer


def _affect(emotions: Affect | None) -> str | None:
    if emotions is None or isinstance(emotions, EmotionModel | OccModel):
        return None if emotions is None else emotions._json
    if emotions not in ("dimensional", "occ"):
        raise ValueError(f'emotions: expected "dimensional", "occ" or a model, and not {emotions!r}')
    return (OccModel() if emotions == "occ" else EmotionModel.drivers())._json


def settings(
    options: dict[str, Any],
    *,
    mapping: Mapping | File | None,
    following: Following | None,
    emotions: Affect | None,
    population: Population | None = None,
    people: pd.DataFrame | None = None,
) -> Settings:
    if not isinstance(population, Population | None):
        raise TypeError(f"population: expected a Population, and not a {type(population).__name__}")
    if not isinstance(mapping, Mapping | str | os.PathLike | None):
        raise TypeError(f"mapping: expected a Mapping or a file, and not a {type(mapping).__name__}")
    file = None if isinstance(mapping, Mapping) else mapping
    if file is not None:
        os.stat(os.fspath(file))
    objects = {
        "mapping": mapping.to_toml() if isinstance(mapping, Mapping) else None,
        "population": None if population is None else population._json,
        "affect": _affect(emotions),
    }
    rows = None if people is None else zip(people.index, people.to_numpy(), strict=True)
    listed = None if rows is None else [{"id": str(label), "profile": traits} for label, traits in rows]
    return Settings(
        to_json(options | {"mapping": file, "following": None if callable(following) else following}),
        to_json(objects | {"participants": listed}),
        over_bytes(following) if callable(following) else None,
    )
