"""Studies, mappings, emotions and individuals. Expected values are worked from the published equations."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from ca2rve import (
    Emotions,
    Fit,
    Individual,
    Mapping,
    OccEmotions,
    Parameter,
    Population,
    Study,
    Thing,
    prototypes,
)

PROFILES = np.random.default_rng(0).uniform(-1, 1, (200, 5))
ANSWERS = np.random.default_rng(1).integers(1, 8, (60, 10))


@pytest.mark.filterwarnings("ignore:.*alpha")
def test_tipi_answers_are_scored_alike_from_an_array_a_frame_and_a_file(tmp_path: Path) -> None:
    # Gosling et al. (2003): E is items 1 and 6 reversed, and emotional stability 9 and 4 reversed.
    frame = pd.DataFrame(ANSWERS, columns=[f"TIPI{item}" for item in range(1, 11)])
    frame.to_csv(tmp_path / "answers.csv", index=False)
    for study in [Study(ANSWERS), Study(frame), Study(tmp_path / "answers.csv")]:
        assert study.scores()["E"].tolist() == ((ANSWERS[:, 0] + 8 - ANSWERS[:, 5]) / 2).tolist()
        assert study.summary()["mean"]["N"] == pytest.approx(((ANSWERS[:, 3] + 8 - ANSWERS[:, 8]) / 2).mean())
    assert study.classes(3)["size"].sum() == 60
    drawn = study.population().draw(50)["E"]
    assert np.isin((3 * drawn + 4).round(9), study.scores()["E"]).all()
    assert abs(study.population(standardize=3).draw(2000)["E"].std() - 1 / 3) < 0.03


def test_a_key_scores_its_own_traits_and_bad_answers_are_reported() -> None:
    key = pd.DataFrame({"item": ["p", "q"], "trait": ["A", "A"], "reversed": [0, 1]})
    with pytest.warns(UserWarning):
        study = Study(np.array([[5, 1], [2, np.nan], [9, 5]]), key=key, scale=(1, 5))
    assert study.scores().to_dict("list") == {"A": [5, 2, 1]}
    with pytest.raises(ValueError, match="all five traits"):
        study.population()
    with pytest.raises(ValueError, match="row 0"):
        Study([[1, 2, 3]])


def test_a_mapping_is_evaluated_changed_fitted_and_saved(tmp_path: Path) -> None:
    stock = Mapping.drivers()
    politeness = 0.5 + 0.1 * PROFILES[:, 1] + 0.4 * PROFILES[:, 3]
    assert stock.evaluate(PROFILES)["politeness"].to_numpy() == pytest.approx(politeness)
    assert Fit.of(PROFILES, politeness).parameter.coefficients["A"] == pytest.approx(0.4)
    changed = stock.replace("politeness", base=0.25, coefficients={"N": -0.25})
    assert changed["politeness"] == Parameter(0.25, {"N": -0.25}) and changed["patience"] == stock["patience"]
    shuffled = prototypes()[["N", "A", "E", "C", "O"]]
    assert (changed.evaluate(shuffled)["politeness"] == 0.25 - 0.25 * shuffled["N"]).all()
    (tmp_path / "m.toml").write_text(changed.to_toml())
    assert Mapping.read(tmp_path / "m.toml") == changed == pickle.loads(pickle.dumps(changed))


def test_bad_profiles_and_parameters_raise() -> None:
    with pytest.raises(ValueError, match="row 1"):
        Mapping.drivers().evaluate([[0] * 5, [0, 0, 2, 0, 0]])
    with pytest.raises(ValueError, match="shape"):
        Population.of([0, 0, 0])
    with pytest.raises(ValueError, match="X"):
        Mapping(politeness=Parameter(0.5, {"X": 1}))


def test_an_incident_shifts_each_profile_by_its_neuroticism_and_fades() -> None:
    agents = Emotions(PROFILES).experience(negative=np.full(200, 0.5))
    # Seele (2021), Eq. 4.16 and 7.2.
    felt = 0.5 * np.maximum(0.1, 0.5 * 0.341 * PROFILES[:, 4])
    assert agents.intensities()["negative"].to_numpy() == pytest.approx(felt)
    assert agents.profiles()["A"].to_numpy() == pytest.approx(np.maximum(-1, PROFILES[:, 3] - 0.75 * felt))
    with pytest.raises(ValueError, match="row 199"):
        agents.experience(negative=[1] * 199 + [np.nan])
    assert agents.intensities()["negative"].to_numpy() == pytest.approx(felt)
    assert (agents.advance(1000).profiles().to_numpy() == PROFILES).all()


def test_a_bad_event_that_somebody_caused_brings_anger() -> None:
    agents = OccEmotions(np.zeros((2, 5))).appraise(event=[-0.4, 0.4], action_of_other=-0.5)
    felt = agents.intensities()
    assert felt["distress"].tolist() == pytest.approx([0.4 * 0.75, 0])
    assert felt["anger"].tolist() == pytest.approx([(0.3 + 0.5) / 2, 0])
    assert agents.advance(20).intensities()["distress"][0] == pytest.approx(0.3 * 0.8)


def test_an_exception_in_a_ray_cast_comes_through_and_changes_nothing() -> None:
    guard, things = Individual([0, 0, 0, 0.5, 0], interests={3: 0.5}), [Thing(1, (9, 0, 0), category=3)]
    before = pickle.dumps(guard)
    with pytest.raises(ZeroDivisionError):
        guard.update(0.1, (0, 0, 0), 0, things, lambda eye, point, id: 1 / eye[0] > 0)
    assert pickle.dumps(guard) == before
    for _ in range(10):
        guard.update(0.1, (0, 0, 0), 0, things)
    guard.feel(negative=2)
    copy = pickle.loads(pickle.dumps(guard))
    assert [(it.id, it.category, it.sense) for it in copy.percepts()] == [(1, 3, "sight")]
    assert copy.emotions["negative"] == pytest.approx(0.2) and copy.profile["A"] == pytest.approx(0.35)
    assert copy.parameter("politeness") < 0.7 and copy.gaze == 0
