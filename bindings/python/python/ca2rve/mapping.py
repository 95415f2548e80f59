"""From personality to the numbers that steer behaviour."""

import collections.abc
import dataclasses
import tomllib
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from . import _native
from ._convert import File, Profiles, profile_rows, to_json
from .fit import Fit
from .parameter import Parameter

__all__ = ["Fit", "Mapping", "Parameter"]


class Mapping(collections.abc.Mapping[str, Parameter]):
    """Task parameters by name. It never changes, and is checked when it is made.

    >>> blunt = Mapping(politeness=Parameter(0.3, {"A": 0.2}))
    >>> blunt.evaluate([[0, 0, 0, 1, 0], [0, 0, 0, 0, 0]])["politeness"].tolist()
    [0.5, 0.3]
    """

    def __init__(self, **parameters: Parameter) -> None:
        def contents(parameter: Parameter) -> dict[str, Any]:
            return {key: value for key, value in dataclasses.asdict(parameter).items() if value is not None}

        listed = {name: contents(parameter) for name, parameter in parameters.items()}
        self._text = _native.mapping_of(to_json({"version": 1, "parameters": listed}))

    @classmethod
    def from_toml(cls, text: str) -> Self:
        """Reads the text of a mapping file."""
        mapping = cls()
        mapping._text = _native.tidy_mapping(text)
        return mapping

    @classmethod
    def read(cls, path: File) -> Self:
        """Reads a mapping file."""
        try:
            return cls.from_toml(Path(path).read_text(encoding="utf-8"))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None

    @classmethod
    def drivers(cls) -> Self:
        """The stock driver's own."""
        return cls.from_toml(_native.driver_mapping())

    def to_toml(self) -> str:
        """The text of its file, which `ca2rve run --mapping` takes."""
        return self._text

    def replace(self, name: str, **changes: Any) -> Self:
        """The same mapping, with some fields of one parameter changed and its citation dropped."""
        changes.setdefault("citation", None)
        parameter = dataclasses.replace(self[name], **changes)
        mapping, (low, high) = self.with_parameters(**{name: parameter}), parameter.range
        if "base" in changes and not low <= parameter.base <= high:
            message = (
                f"{name}: the base {parameter.base} is outside the range {parameter.range}, which clamps"
            )
            warnings.warn(message, stacklevel=2)
        return mapping

    def with_parameters(self, **parameters: Parameter) -> Self:
        """The same mapping with these whole parameters, such as fitted ones."""
        return type(self)(**{**self, **parameters})

    def evaluate(self, profiles: Profiles) -> pd.DataFrame:
        """A row for each profile, and a column for each parameter."""
        rows, index = profile_rows(profiles)
        columns = {name: np.frombuffer(values) for name, values in _native.evaluate(self._text, rows)}
        return pd.DataFrame(columns, index=index)

    def _parameters(self) -> dict[str, dict[str, Any]]:
        return dict(tomllib.loads(self._text).get("parameters", {}))

    def __getitem__(self, name: str) -> Parameter:
        parameters = self._parameters()
        if name not in parameters:
            raise KeyError(f"there is no parameter {name!r}, but only {', '.join(parameters)}")
        fields = parameters[name]
        letters = {trait[0].upper(): value for trait, value in fields.get("coefficients", {}).items()}
        return Parameter(**{**fields, "coefficients": letters, "range": tuple(fields["range"])})

    def __iter__(self) -> Iterator[str]:
        return iter(self._parameters())

    def __len__(self) -> int:
        return len(self._parameters())

    def __hash__(self) -> int:
        return hash(self._text)

    def __repr__(self) -> str:
        return f"Mapping({', '.join(f'{name}={parameter}' for name, parameter in self.items())})"
