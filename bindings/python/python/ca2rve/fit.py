"""From observed behaviour to a task parameter."""

import json
import math
import warnings
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from . import _native
from ._convert import TRAITS, Profiles, check_cells, column, has_labels, profile_frame
from .parameter import Parameter


class _Estimates(NamedTuple):
    parameter: Parameter
    standard_errors: dict[str, float]
    r_squared: float


class Fit(_Estimates):
    """A linear parameter that was fitted to observations, with the standard errors of its coefficients.

    `intervals` has the confidence interval of the base and of each coefficient, `n` the number of observations,
    and `residual_spread` the deviation of what the traits leave unexplained. `held_out_error` and
    `held_out_r_squared` judge the prediction of each observation from all the others.
    """

    intervals: pd.DataFrame
    n: int
    residual_spread: float
    held_out_error: float
    held_out_r_squared: float

    @classmethod
    def of(
        cls,
        profiles: Profiles,
        values: ArrayLike,
        range: tuple[float, float] | None = None,
        *,
        traits: Sequence[str] = "OCEAN",
        missing: Literal["raise", "drop"] = "raise",
        level: float = 0.95,
        spread: bool = False,
    ) -> Self:
        """Least squares on some `traits`, with one observed value for each profile.

        A series is matched to the profiles by its index, and may leave some out. The default range is 0 to 1 if
        the values are within that, and otherwise one that holds every value and prediction. With `spread`, the
        parameter gets the residual spread, so that drivers differ as the observed ones did. That range then reaches two
        spreads farther, but a positive one at most halfway down to 0.

        >>> fit = Fit.of([[0, -1, 0, 0, 0], [0, 0, 0, 0, 0], [0, 1, 0, 0, 0]], [1.0, 1.5, 2.0], traits="C")
        >>> fit.parameter.coefficients["C"], fit.parameter.range
        (0.5, (1.0, 2.0))
        """
        if missing not in ("raise", "drop"):
            raise ValueError(f'missing is "raise" or "drop", and not {missing!r}')
        people, observed = _paired(profiles, values)
        used = people[[letter for letter in TRAITS if letter in traits]]
        check_cells(
            used, -1, 1, may_be_missing=missing == "drop", hint='; use missing="drop" to leave it out'
        )
        check_cells(
            observed.to_frame(),
            -1e100,
            1e100,
            may_be_missing=missing == "drop",
            hint='; use missing="drop" to leave it out',
        )
        found = json.loads(
            _native.fit(people.to_numpy().tobytes(), observed.to_numpy().tobytes(), list(traits), level)
        )

        if range is None:
            (low, high), tails = found["range"], 2 * found["residual_spread"] if spread else 0.0
            widened = (max(low - tails, low / 2) if low > 0 else low - tails, high + tails)
            range = (0.0, 1.0) if observed.dropna().between(0, 1).all() else widened
        elif (outside := (observed < range[0]) | (observed > range[1])).any():
            warnings.warn(f"{outside.sum()} values lie outside the range {range}, which clamps", stacklevel=2)
        estimates, errors = (pd.Series(found[key], ["base", *TRAITS]) for key in ["estimates", "errors"])
        slopes = {letter: float(estimates[letter]) for letter in TRAITS}
        parameter = Parameter(
            float(estimates["base"]), slopes, range, spread=found["residual_spread"] if spread else 0.0
        )
        fit = cls(parameter, {letter: float(errors[letter]) for letter in TRAITS}, found["r_squared"])
        reach = found["critical_value"] * errors
        intervals = {
            "estimate": estimates,
            "error": errors,
            "low": estimates - reach,
            "high": estimates + reach,
        }
        fit.intervals = pd.DataFrame(intervals).loc[["base", *used.columns]]
        fit.n, fit.residual_spread = found["n"], found["residual_spread"]
        fit.held_out_error, fit.held_out_r_squared = (
            math.nan if it is None else it for it in found["held_out"]
        )
        return fit


def _paired(profiles: Profiles, values: ArrayLike) -> tuple[pd.DataFrame, "pd.Series[Any]"]:
    people, name = profile_frame(profiles, checked=False), getattr(values, "name", None) or "values"
    if isinstance(values, pd.Series) and has_labels(profiles) and values.index.isin(people.index).all():
        people = people.loc[people.index.isin(values.index)]
    numbers = column(str(name), values, people.index, has_labels(profiles))
    return people, pd.Series(np.frombuffer(numbers), people.index, name=name)
