"""One number that follows from personality."""

import dataclasses
from typing import Any


@dataclasses.dataclass(frozen=True)
class Parameter:
    """A base plus coefficients times traits, kept within a range. Traits that are left out count for 0.

    The shape is "linear", "logistic", "exponential" or {"curve": [[x, y], ...]}.
    The spread is the standard deviation of what traits do not explain.
    """

    base: float
    coefficients: dict[str, float] = dataclasses.field(default_factory=dict)
    range: tuple[float, float] = (0.0, 1.0)
    shape: str | dict[str, Any] = "linear"
    citation: str | None = None
    spread: float = 0.0
