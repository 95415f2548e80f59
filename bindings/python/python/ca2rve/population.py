"""Where the personalities of agents come from."""

import dataclasses
from typing import Self

import pandas as pd
from numpy.typing import ArrayLike

from . import _native
from ._convert import TRAITS, Profiles, column, profile_rows, table


def prototypes() -> pd.DataFrame:
    """The five types of Seele (2021, Eq. 4.9), by name."""
    return pd.DataFrame.from_dict(dict(_native.prototypes()), orient="index", columns=TRAITS)


@dataclasses.dataclass(frozen=True)
class Population:
    """A distribution of profiles. `Population.of` and `Study.population` make one."""

    _json: str = dataclasses.field(repr=False)

    @classmethod
    def of(cls, profiles: Profiles, *, weights: ArrayLike = 1.0, spread: float = 0.0) -> Self:
        """One of `profiles`, plus normal noise whose standard deviation is `spread`."""
        rows, index = profile_rows(profiles)
        return cls(_native.population_of(rows, column("weights", weights, len(index)), spread))

    def draw(self, count: int, seed: int = 0) -> pd.DataFrame:
        """Profiles, with each trait from -1 to 1."""
        return table(_native.draw(self._json, count, seed), TRAITS)
