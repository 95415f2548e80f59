"""Arrays and records on their way to the native half, and back."""

import json
import os
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

TRAITS = ["O", "C", "E", "A", "N"]

Axes = Literal["map", "bevy", "godot", "unity", "unreal"]
File = str | os.PathLike[str]
Point = Sequence[float]
Profiles = ArrayLike | pd.DataFrame


def profile_rows(profiles: Profiles) -> tuple[bytes, "pd.Index[Any]"]:
    """One profile or many, and their index. A data frame's columns are taken by name."""
    if isinstance(profiles, pd.DataFrame):
        if missing := [name for name in TRAITS if name not in profiles]:
            raise ValueError(f"the profiles have no column {', '.join(missing)}")
        return profiles[TRAITS].to_numpy(dtype=np.float64).tobytes(), profiles.index
    if isinstance(profiles, pd.Series) and set(TRAITS) <= set(profiles.index):
        profiles = profiles[TRAITS]
    rows = np.atleast_2d(np.asarray(profiles, dtype=np.float64))
    if rows.shape[1:] != (len(TRAITS),):
        raise ValueError(f"profiles are rows of O, C, E, A and N, but these have the shape {rows.shape}")
    return rows.tobytes(), pd.RangeIndex(len(rows))


def column(name: str, values: ArrayLike, count: int) -> bytes:
    """One value for all rows, or one for each."""
    array = np.asarray(values, dtype=np.float64)
    if array.shape not in ((), (count,)):
        raise ValueError(f"{name} has the shape {array.shape}, but there are {count} profiles")
    return np.broadcast_to(array, count).tobytes()


def table(numbers: bytes, columns: list[str], index: "pd.Index[Any] | None" = None) -> pd.DataFrame:
    return pd.DataFrame(np.frombuffer(numbers).reshape(-1, len(columns)).copy(), index=index, columns=columns)


def plain(value: object) -> object:
    """What JSON can hold in the place of a path or of NumPy's values."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.ndarray | np.generic | pd.Series):
        return value.tolist()
    raise TypeError(f"cannot use a {type(value).__name__} here")


def to_json(record: dict[str, Any]) -> str:
    """Leaves out what is None, and names the key of a value that JSON cannot hold."""
    members = []
    for key, value in record.items():
        try:
            if value is not None:
                members.append(f"{json.dumps(key)}: {json.dumps(value, default=plain, allow_nan=False)}")
        except TypeError as error:
            raise TypeError(f"{key}: {error}") from None
        except ValueError:
            raise ValueError(f"{key}: a number is not finite") from None
    return "{" + ", ".join(members) + "}"
