"""The settings of the two emotion models."""

import collections.abc
import dataclasses
import json
from typing import Any, Self

from . import _native
from ._convert import TRAITS
from .mapping import Mapping, Parameter

PerTrait = collections.abc.Mapping[str, float]


def _in_order(name: str, values: PerTrait) -> list[float]:
    if unknown := [letter for letter in values if letter not in TRAITS]:
        raise ValueError(f"{name}: {unknown[0]!r} is none of O, C, E, A and N")
    return [float(values.get(letter, 0.0)) for letter in TRAITS]


@dataclasses.dataclass(frozen=True)
class Dimension:
    """One emotion of the thesis's model (Seele 2021, section 4.2). Traits that are left out count for 0.

    `sensitivity` says how strongly an incident stirs somebody with those traits, and `influence` how far the
    emotion moves them at full intensity. It falls by `linear` a second, and `sustain` sets how long it holds first.
    """

    sensitivity: PerTrait
    influence: PerTrait
    linear: float
    sustain: float


@dataclasses.dataclass(frozen=True)
class EmotionModel:
    """The thesis's model. It never changes, and is checked when it is made.

    >>> brooding = EmotionModel.drivers().replace("negative", linear=0.001)
    >>> list(brooding.dimensions), brooding.dimensions["negative"].linear
    (['negative', 'positive', 'resentment', 'fear'], 0.001)
    """

    _json: str = dataclasses.field(repr=False)

    @classmethod
    def drivers(cls) -> Self:
        """The stock driver's own. Anger stirs `negative`, and relief `positive`."""
        return cls(_native.driver_emotions())

    def _settings(self) -> dict[str, Any]:
        return dict(json.loads(self._json)["Dimensional"])

    def _with(self, settings: dict[str, Any]) -> Self:
        return type(self)(_native.tidy_affect(json.dumps({"Dimensional": settings}, allow_nan=False)))

    @property
    def dimensions(self) -> dict[str, Dimension]:
        """Its emotions by name."""

        def by_trait(values: list[float]) -> dict[str, float]:
            return {letter: value for letter, value in zip(TRAITS, values, strict=False) if value}

        return {
            it["name"]: Dimension(by_trait(it["sensitivity"]), by_trait(it["influence"]), **it["fading"])
            for it in self._settings()["dimensions"]
        }

    def replace(self, name: str, **changes: Any) -> Self:
        """The same model, with some fields of one `Dimension` changed."""
        new, settings = dataclasses.replace(self.dimensions[name], **changes), self._settings()
        settings["dimensions"][list(self.dimensions).index(name)] |= {
            "sensitivity": _in_order("sensitivity", new.sensitivity),
            "influence": _in_order("influence", new.influence),
            "fading": {"linear": new.linear, "sustain": new.sustain},
        }
        return self._with(settings)

    def scaled(self, *, calibration: float | None = None, minimum_effect: float | None = None) -> Self:
        """The same model with another factor on all sensitivities, or another least effect of an incident."""
        changes = {"calibration": calibration, "minimum_effect": minimum_effect}
        return self._with(self._settings() | {name: it for name, it in changes.items() if it is not None})


@dataclasses.dataclass(frozen=True, init=False)
class OccModel:
    """The OCC model as drivers have it.

    `decay` is the share of an emotion that is lost in 20 s, `threshold` the intensity past which it shows, and
    `influence` how far each named emotion moves the traits.
    """

    _json: str = dataclasses.field(repr=False)

    def __init__(
        self,
        *,
        decay: Parameter | None = None,
        threshold: Parameter | None = None,
        influence: collections.abc.Mapping[str, PerTrait] | None = None,
    ) -> None:
        given = {name: it for name, it in [("decay", decay), ("threshold", threshold)] if it is not None}
        moves = [(name, _in_order(name, values)) for name, values in (influence or {}).items()]
        object.__setattr__(self, "_json", _native.occ_model(Mapping(**given).to_toml(), moves))
