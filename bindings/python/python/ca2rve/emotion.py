"""The two emotion models, each over many agents at once. A call that fails changes none of them."""

from typing import Any, Generic, Self, TypeVar

import pandas as pd
from numpy.typing import ArrayLike

from . import _native
from ._convert import TRAITS, Profiles, column, has_labels, profile_rows, table
from .emotion_models import EmotionModel, OccModel

Model = TypeVar("Model", _native.Dimensional, _native.Occ)
Pair = tuple[ArrayLike, ArrayLike]


class _Agents(Generic[Model]):
    _model: Model
    _index: "pd.Index[Any]"
    _is_labelled: bool

    def advance(self, seconds: float) -> Self:
        """Lets their emotions fade."""
        self._model.advance(seconds)
        return self

    def intensities(self) -> pd.DataFrame:
        """A row for each agent, and a column from 0 to 1 for each emotion."""
        return table(self._model.intensities(), self._model.names(), self._index)

    def profiles(self) -> pd.DataFrame:
        """Their personalities, as emotion has shifted them."""
        return table(self._model.profiles(), TRAITS, self._index)

    def _column(self, name: str, values: ArrayLike) -> bytes:
        return column(name, values, self._index, self._is_labelled)


class Emotions(_Agents[_native.Dimensional]):
    """The drivers' model (Seele 2021, section 4.2), by default with a negative and a positive dimension."""

    def __init__(self, profiles: Profiles, model: EmotionModel | None = None) -> None:
        (rows, self._index), self._is_labelled = profile_rows(profiles), has_labels(profiles)
        self._model = _native.Dimensional(rows, None if model is None else model._json)

    def experience(self, negative: ArrayLike = 0.0, positive: ArrayLike = 0.0, **others: ArrayLike) -> Self:
        """An incident, with one strength for all or one for each. A second of waiting is a negative 0.2."""
        strengths, names = {"negative": negative, "positive": positive} | others, self._model.names()
        if unknown := [name for name in others if name not in names]:
            raise ValueError(f"the model has no dimension {unknown[0]}, only {', '.join(names)}")
        self._model.experience([self._column(name, strengths.get(name, 0.0)) for name in names])
        return self


class OccEmotions(_Agents[_native.Occ]):
    """The 22 emotions of the OCC model, after Sinclair, Suwanwiwat and Lee (2023)."""

    def __init__(self, profiles: Profiles, model: OccModel | None = None) -> None:
        (rows, self._index), self._is_labelled = profile_rows(profiles), has_labels(profiles)
        self._model = _native.Occ(rows, None if model is None else model._json)

    def appraise(
        self,
        *,
        event: ArrayLike | None = None,
        confirmed: ArrayLike | None = None,
        disconfirmed: ArrayLike | None = None,
        own_action: ArrayLike | None = None,
        action_of_other: ArrayLike | None = None,
        prospect: Pair | None = None,
        fortune_of_other: Pair | None = None,
        appeal: Pair | None = None,
    ) -> Self:
        """Judges one happening from -1 to 1, with one value for all or one for each.

        The pairs are (desirability, likelihood), (desirability, liking) and (appeal, familiarity).
        """
        singles = {
            "event": event,
            "confirmed": confirmed,
            "disconfirmed": disconfirmed,
            "own_action": own_action,
            "action_of_other": action_of_other,
        }
        pairs = {"prospect": prospect, "fortune_of_other": fortune_of_other, "appeal": appeal}
        pairs |= {name: (value, 0.0) for name, value in singles.items() if value is not None}
        given = {name: pair for name, pair in pairs.items() if pair is not None}
        self._model.appraise(
            [(name, self._column(name, a), self._column(name, b)) for name, (a, b) in given.items()]
        )
        return self
