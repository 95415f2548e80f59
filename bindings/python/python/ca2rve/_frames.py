"""Tables and events from the native half, as data frames."""

import functools
import json
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

DTYPES = {"numbers": "float64", "counts": "int64", "flags": "bool", "texts": "str"}

EVENT_COLUMNS = {
    "time": "float64",
    "kind": "object",
    "agent": "Int64",
    "other": "Int64",
    **dict.fromkeys(["seconds", "metres", "time_to_collision", "post_encroachment"], "float64"),
    **dict.fromkeys(["crash_type", "accounts", "rule", "trigger", "cause", "from", "to"], "object"),
    **dict.fromkeys(["name", "exit", "by", "is_late"], "object"),
}


def relabelled(ids: list[str | None], labels: dict[str, Hashable]) -> "pd.Series[Any]":
    """Participants' ids as they were given, and not as the text that they have become."""
    return pd.Series(
        [None if it is None else labels.get(it, it) for it in ids], dtype=object
    ).convert_dtypes()


def frame(table: str, labels: dict[str, Hashable] | None = None) -> pd.DataFrame:
    """A column of agents becomes their ids, and their names come last."""
    columns: dict[str, pd.Series[Any]] = {}
    names = {}
    for name, column in json.loads(table)["columns"]:
        ((kind, cells),) = column.items()
        if kind == "agents":
            columns[name] = pd.Series([it["id"] for it in cells], dtype="int64")
            names["name" if name == "id" else f"{name}_name"] = [it["name"] for it in cells]
        elif name.endswith("participant"):
            columns[name] = relabelled(cells, labels or {})
        else:
            columns[name] = pd.Series(cells, dtype=DTYPES[kind])
    return pd.DataFrame(columns | {name: pd.Series(cells, dtype="string") for name, cells in names.items()})


@functools.cache
def _no_events() -> pd.DataFrame:
    return pd.DataFrame({name: pd.Series(dtype=dtype) for name, dtype in EVENT_COLUMNS.items()})


def _event_column(events: list[dict[str, Any]], name: str, dtype: str) -> Any:
    if dtype == "Int64":
        ids = np.array([event.get(name, -1) for event in events], dtype=np.int64)
        return pd.arrays.IntegerArray(ids, ids < 0)
    cells = np.fromiter((event.get(name, np.nan) for event in events), object, len(events))
    return pd.Series(cells, dtype=object, copy=False) if dtype == "object" else cells.astype(dtype)


def event_frame(events: list[dict[str, Any]]) -> pd.DataFrame:
    if not events:
        return _no_events().copy()
    return pd.DataFrame(
        {name: _event_column(events, name, it) for name, it in EVENT_COLUMNS.items()}, copy=False
    )
