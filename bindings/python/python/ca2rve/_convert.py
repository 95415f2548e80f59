"""Arrays and records on their way to the native half, and back."""

import json
import os
import warnings
from collections.abc import Sequence
from typing import Any, Literal, Protocol, runtime_checkable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

TRAITS = ["O", "C", "E", "A", "N"]

Axes = Literal["map", "bevy", "godot", "unity", "unreal"]
File = str | os.PathLike[str]
Point = Sequence[float]


@runtime_checkable
class HasProfiles(Protocol):
    """Such as a `Study`."""

    def profiles(self) -> pd.DataFrame: ...


Profiles = ArrayLike | pd.DataFrame | HasProfiles


def has_labels(profiles: Profiles) -> bool:
    return isinstance(profiles, pd.DataFrame | HasProfiles)


def numeric(cells: pd.DataFrame) -> pd.DataFrame:
    """The same as floats, or an error that names a cell of text."""
    if cells.columns.has_duplicates:
        raise ValueError(f"two columns are named {cells.columns[cells.columns.duplicated()][0]}")
    numbers = cells if (cells.dtypes == np.float64).all() else cells.apply(pd.to_numeric, errors="coerce")
    for row, place in np.argwhere((numbers.isna() & cells.notna()).to_numpy())[:1]:
        raise ValueError(
            f"row {cells.index[row]}, column {cells.columns[place]}: {cells.iat[row, place]!r} is not a number"
        )
    return pd.DataFrame(numbers.to_numpy(np.float64, na_value=np.nan), cells.index, cells.columns)


def check_cells(
    cells: pd.DataFrame, low: float, high: float, *, may_be_missing: bool = False, hint: str = ""
) -> None:
    values = cells.to_numpy()
    for row, place in np.argwhere((values < low) | (values > high) | np.isnan(values) & (not may_be_missing))[
        :1
    ]:
        value = values[row, place]
        cause = (
            f"the number is missing (NaN){hint}"
            if np.isnan(value)
            else f"{value} is not from {low:g} to {high:g}"
        )
        raise ValueError(f"row {cells.index[row]}, column {cells.columns[place]}: {cause}")


def profile_frame(profiles: Profiles, *, checked: bool = True) -> pd.DataFrame:
    """One profile or many, from -1 to 1. A data frame's columns are taken by name, and a study's scores converted."""
    if isinstance(profiles, str | os.PathLike):
        raise TypeError(
            f"profiles are a table, and not a file: read {profiles} with pandas.read_csv or Study"
        )
    if isinstance(profiles, pd.Series) and set(TRAITS) <= set(profiles.index):
        attrs, profiles = profiles.attrs, profiles.to_frame().T
        profiles.attrs = attrs
    elif isinstance(profiles, HasProfiles) and not isinstance(profiles, pd.DataFrame):
        profiles = profiles.profiles()
    if isinstance(profiles, pd.DataFrame):
        if missing := [name for name in TRAITS if name not in profiles]:
            raise ValueError(f"the profiles have no column {', '.join(missing)}")
        people, (low, high) = numeric(profiles[TRAITS]), profiles.attrs.get("scale", (-1, 1))
        # pandas keeps the scale through arithmetic, so scores that were converted by hand still have it.
        if (people.abs() > 1).any(axis=None) and not ((people < low) | (people > high)).any(axis=None):
            people = (people - low) / (high - low) * 2 - 1
    else:
        rows = np.atleast_2d(np.asarray(profiles, dtype=np.float64))
        if rows.shape[1:] != (len(TRAITS),):
            raise ValueError(f"profiles are rows of O, C, E, A and N, but these have the shape {rows.shape}")
        people = pd.DataFrame(rows, columns=TRAITS)
    if checked:
        check_cells(people, -1, 1)
    return people


def profile_rows(profiles: Profiles) -> tuple[bytes, "pd.Index[Any]"]:
    people = profile_frame(profiles)
    return people.to_numpy().tobytes(), people.index


def _matched(
    name: str, values: "pd.Series[Any]", index: "pd.Index[Any]", is_labelled: bool
) -> "pd.Series[Any]":
    if values.index.equals(index):
        return values
    is_known = index.isin(values.index)
    if not is_labelled or not is_known.any():
        own, theirs = (pd.to_numeric(pd.Series(it), errors="coerce") for it in (values.index, index))
        if is_labelled and own.notna().all() and own.isin(theirs).all() and own.tolist() != theirs.tolist():
            raise ValueError(
                f"{name} has the row {values.index.tolist()[0]!r}, but the profiles write their ids like "
                f"{index.tolist()[0]!r}; give both the same type"
            )
        if is_labelled or is_known.all() and len(values) == len(index):
            warnings.warn(
                f"{name}: its index is not that of the profiles, so it is taken in order", stacklevel=4
            )
        return values
    if values.index.has_duplicates:
        raise ValueError(
            f"{name} has the row {values.index[values.index.duplicated()][0]} twice; give one value for each profile"
        )
    if not is_known.all():
        raise ValueError(f"{name} has no row {index[~is_known][0]}, which the profiles have")
    return values.reindex(index)


def column(name: str, values: ArrayLike, index: "pd.Index[Any]", is_labelled: bool) -> bytes:
    """One value for all rows, or one for each. A series is matched by its index, if the profiles came with one."""
    if isinstance(values, pd.Series):
        values = numeric(_matched(name, values, index, is_labelled).to_frame(name))[name]
    array = np.asarray(values, dtype=np.float64)
    if array.shape not in ((), (len(index),)):
        raise ValueError(f"{name} has the shape {array.shape}, but there are {len(index)} profiles")
    return np.broadcast_to(array, len(index)).tobytes()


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
