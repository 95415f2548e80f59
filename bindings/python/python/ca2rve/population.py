"""Where the personalities of agents come from."""

import dataclasses
from typing import Any, Self

import pandas as pd
from numpy.typing import ArrayLike

from . import _native
from ._convert import TRAITS, Profiles, column, has_labels, profile_rows, table
from ._frames import relabelled


def prototypes() -> pd.DataFrame:
    """The five types of Seele (2021, Eq. 4.9), by name."""
    return pd.DataFrame.from_dict(dict(_native.prototypes()), orient="index", columns=TRAITS)


@dataclasses.dataclass(frozen=True)
class Population:
    """A distribution of profiles. `Population.of` and `Study.population` make one."""

    _json: str = dataclasses.field(repr=False)
    _ids: "pd.Index[Any] | None" = dataclasses.field(default=None, repr=False, compare=False)

    @classmethod
    def of(cls, profiles: Profiles, *, weights: ArrayLike = 1.0, spread: float = 0.0) -> Self:
        """One of `profiles`, plus normal noise whose standard deviation is `spread`. It keeps a data frame's index as ids."""
        rows, index = profile_rows(profiles)
        shares, ids = (
            column("weights", weights, index, has_labels(profiles)),
            index if has_labels(profiles) else None,
        )
        return cls(
            _native.population_of(rows, shares, spread, None if ids is None else [str(it) for it in ids]), ids
        )

    def draw(self, count: int, seed: int = 0, *, ids: bool = False) -> pd.DataFrame:
        """Profiles, with each trait from -1 to 1. With `ids`, a column `participant` says from whom each was drawn."""
        numbers, origins = _native.draw(self._json, count, seed)
        if ids and self._ids is None:
            raise ValueError("this population is not made of participants")
        drawn = table(numbers, TRAITS)
        return drawn.assign(participant=relabelled(list(origins), self._labels())) if ids else drawn

    def _labels(self) -> dict[str, Any]:
        return {} if self._ids is None else {str(label): label for label in self._ids}
