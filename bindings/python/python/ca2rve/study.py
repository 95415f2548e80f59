"""Questionnaires."""

import os
import re
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from . import _native
from ._convert import File, table
from .population import Population


def _csv(source: File | pd.DataFrame) -> bytes:
    return (
        source.to_csv(index=False).encode() if isinstance(source, pd.DataFrame) else Path(source).read_bytes()
    )


def _index_of(ids: list[str], name: str | None) -> "pd.Index[Any]":
    """Whole numbers are numbers, unless that would lose something, as of 007."""
    if name is None:
        return pd.RangeIndex(len(ids))
    is_whole = all(re.fullmatch("0|[1-9][0-9]{0,17}", it) for it in ids)
    return pd.Index([int(it) for it in ids] if is_whole else ids, name=name)


class Study:
    """Scored answers, as `ca2rve study` has them.

    `answers` is a CSV file or a data frame, whose items are found by name, or an array with the items in
    order and NaN for no answer. They are those of the TIPI, unless there is a `key` with the columns item,
    trait and reversed, and the lowest and highest answer as `scale`.

    Respondents keep their ids through every table. Those are in the column `id`, or else in a data frame's index, or
    else their positions from 0.
    """

    def __init__(
        self,
        answers: File | pd.DataFrame | ArrayLike,
        *,
        key: File | pd.DataFrame | None = None,
        scale: tuple[float, float] | None = None,
        id: str | None = None,
    ) -> None:
        if (key is None) != (scale is None):
            raise ValueError("a key and a scale go together")
        scoring = None if key is None or scale is None else (_csv(key), *scale)
        place = f"{answers}: " if isinstance(answers, str | os.PathLike) else ""
        self._index: pd.Index[Any]
        try:
            if isinstance(answers, pd.DataFrame):
                if id is not None and id not in answers:
                    raise ValueError(f"the answers have no column {id}")
                answers = answers if id is None else answers.set_index(id)
                if id is not None and answers.index.has_duplicates:
                    raise ValueError(
                        f"column {id}: {answers.index[answers.index.duplicated()][0]} comes twice"
                    )
                self._native = _native.Study.from_csv(_csv(answers), scoring, None)
                first = 1 + answers.columns.nlevels
                self._index = answers.index[[row - first for row in self._native.row_numbers()]]
            elif isinstance(answers, str | os.PathLike):
                self._native = _native.Study.from_csv(_csv(answers), scoring, id)
                self._index = _index_of(self._native.ids(), id)
            elif id is not None:
                raise ValueError("an array has no column of ids")
            else:
                rows = np.asarray(answers, dtype=np.float64)
                if rows.ndim != 2:
                    raise ValueError(
                        f"answers have a row for each respondent, and not the shape {rows.shape}"
                    )
                self._native = _native.Study.from_rows(rows.tobytes(), rows.shape[1], scoring)
                self._index = pd.RangeIndex(len(rows))
        except ValueError as error:
            raise ValueError(f"{place}{error}") from None
        self._traits = [name[0].upper() for name in self._native.traits()]
        for warning in self._native.warnings():
            warnings.warn(place + warning, stacklevel=2)

    def scores(self) -> pd.DataFrame:
        """A row for each respondent: the mean of the answered items of each trait, on the study's scale.

        Whatever takes profiles takes these too, and maps that scale onto -1 to 1.
        """
        scores = table(self._native.scores(), self._traits, self._index)
        scores.attrs["scale"] = self._native.scale()
        return scores

    def profiles(self, standardize: float | None = None) -> pd.DataFrame:
        """Those who have every score, on the drivers' scale, as `population` has them."""
        return table(self._native.profiles(standardize), self._traits, self.scores().dropna().index)

    def summary(self) -> pd.DataFrame:
        """A row for each trait: how many were scored, their mean and sd, and Cronbach's alpha."""
        summary = pd.DataFrame(
            self._native.summary(), index=self._traits, columns=["scored", "mean", "sd", "alpha"]
        )
        return summary.astype({"mean": float, "sd": float, "alpha": float})

    def classes(self, count: int, seed: int = 0) -> pd.DataFrame:
        """The size and the prototype of each class that k-means finds, largest first."""
        rows = [(size, *prototype) for size, prototype in self._native.classes(count, seed)]
        return pd.DataFrame(rows, columns=["size", *self._traits])

    def population(
        self,
        *,
        classes: int | None = None,
        spread: float = 0.0,
        standardize: float | None = None,
        seed: int = 0,
    ) -> Population:
        """The respondents themselves, or the prototypes of so many `classes` with a `spread`.

        The study's scale is mapped onto -1 to 1 end to end. With `standardize`, its mean is at 0 instead, and
        the ends are so many deviations away.
        """
        if spread and classes is None:
            raise ValueError("a spread needs classes")
        ids = self.scores().dropna().index
        native = self._native.population(classes, spread, standardize, seed, [str(it) for it in ids])
        return Population(native, ids if classes is None else None)
