import copy
import pickle

import numpy as np
import pandas as pd
import pytest

import ca2rve
from ca2rve import Fit, Mapping, Parameter, Population, Simulation, Study

TRAITS = list("OCEAN")
ITEMS = [f"TIPI{item}" for item in range(1, 11)]


@pytest.fixture
def answers():
    table = pd.DataFrame(np.random.default_rng(1).integers(1, 8, (30, 10)).astype(float), columns=ITEMS)
    table.loc[2, ["TIPI1", "TIPI6"]] = np.nan
    table.loc[4] = np.nan
    return table.assign(who=range(100, 130))


@pytest.fixture
def people():
    rows = np.random.default_rng(2).uniform(-1, 1, (24, 5))
    return pd.DataFrame(rows, index=range(50, 74), columns=TRAITS)


def study_of(*arguments, **keywords):
    with pytest.warns(UserWarning):
        return Study(*arguments, **keywords)


def test_ids_last_from_the_answers_to_every_table(answers, tmp_path):
    answers.to_csv(tmp_path / "answers.csv", index=False)
    studies = [study_of(answers, id="who"), study_of(answers.set_index("who"))]
    for study in [*studies, study_of(tmp_path / "answers.csv", id="who")]:
        people = study.profiles()
        assert list(people.index) == [who for who in range(100, 130) if who not in (102, 104)]
        # Gosling's key: extraversion is item 1 and item 6 reversed.
        assert people.loc[117, "E"] == pytest.approx((answers.TIPI1[17] + 8 - answers.TIPI6[17]) / 6 - 4 / 3)

    drawn = study.population().draw(40, ids=True)
    assert np.allclose(drawn[TRAITS], people.loc[drawn["participant"]])
    for who in [{"participants": study}, {"population": study.population(), "vehicles": 40}]:
        town = copy.deepcopy(Simulation("grid:3:200", measure={"ttc": 3}, **who).run(60))
        table, conflicts = town.behaviour(), town.conflicts()
        assert np.allclose(table[TRAITS], people.loc[table["participant"]])
        by_agent = table.set_index("id")["participant"]
        assert len(conflicts) and list(conflicts["other_participant"]) == list(by_agent[conflicts["other"]])
        assert list(town.agents()["participant"]) == list(by_agent)
        assert table["participant"].is_unique == ("participants" in who)


def test_participant_17_can_be_run_and_is_the_same_person_everywhere(people):
    street = Simulation("grid:2:2000", vehicles=0, measure=True)
    lane = street.lanes().query("not is_connector")["lane"].iloc[0]
    car = street.spawn(people.loc[67], lane, 30)
    row = street.run(90).behaviour().iloc[0]
    assert (row["id"], row["participant"], street.find("67")) == (car, 67, car)
    assert row["free_speed"] == pytest.approx(
        ca2rve.tasks(people, "free_road").loc[67, "free_speed"], rel=0.01
    )
    assert row["free_speed"] == pytest.approx(street.parameters(car)["speed_factor"] * 50 / 3.6, rel=0.01)
    with pytest.raises(ValueError, match="has had a car already"):
        street.spawn(people.loc[67], lane, 300, name="again")
    with pytest.warns(UserWarning, match="14 participants, from 60 on"):
        Simulation("grid:3", vehicles=10, participants=people, measure=True).behaviour()


def test_scores_need_no_converting_and_are_not_converted_twice(answers):
    scores = study_of(answers, id="who").scores()
    values = 2 + 0.5 * (scores["C"] - 4) / 3
    for profiles in [scores, (scores - 4) / 3]:
        assert Fit.of(profiles, values, missing="drop").parameter.coefficients["C"] == pytest.approx(0.5)
    drawn = Population.of(scores.dropna()).draw(5, ids=True)
    assert np.allclose(drawn[TRAITS], (scores.loc[drawn["participant"]] - 4) / 3)
    with pytest.raises(ValueError, match="row 102, column E: the number is missing"):
        Population.of(scores)


def test_a_fit_matches_rows_by_their_index_and_clamps_nothing(people):
    speeds = 14 - 2 * people["A"] + people["N"]
    fit = Fit.of(people, speeds.sort_values())
    assert fit.r_squared == pytest.approx(1)
    others = Population.of(people, spread=1).draw(50)
    assert np.allclose(
        Mapping(speed=fit.parameter).evaluate(others)["speed"], 14 - 2 * others["A"] + others["N"]
    )
    assert Fit.of(people, speeds.iloc[::2]).n == 12
    parameter, _, _ = pickle.loads(pickle.dumps(fit))
    assert parameter == fit.parameter and Fit.of(people, speeds / 20).parameter.range == (0, 1)
    with pytest.warns(UserWarning, match="24 values lie outside"):
        Fit.of(people, speeds, (0, 1))
    with pytest.warns(UserWarning, match="taken in order"):
        Fit.of(people, speeds.reset_index(drop=True))
    annoyed = ca2rve.Emotions(people).experience((people["O"] > 0).astype(float).sort_values())
    assert ((annoyed.intensities()["negative"] > 0) == (people["O"] > 0)).all()


def test_a_fit_agrees_with_scipy(people):
    from scipy import stats

    gaps = (1.5 + 0.3 * people["C"] + np.random.default_rng(3).normal(0, 0.2, 24)).rename("gap")
    gaps[55] = np.nan
    with pytest.raises(ValueError, match="row 55, column gap: the number is missing"):
        Fit.of(people, gaps)
    fit = Fit.of(people, gaps, traits="C", missing="drop", level=0.9, spread=True)
    line = stats.linregress(people["C"].drop(55), gaps.drop(55))
    reach = stats.t.ppf(0.95, 21) * np.array([line.intercept_stderr, line.stderr])
    assert np.allclose(fit.intervals["high"], np.array([line.intercept, line.slope]) + reach)
    assert fit.held_out_error > fit.residual_spread == fit.parameter.spread
    assert fit.parameter.coefficients["A"] == 0 and fit.n == 23


def test_tasks_give_a_row_for_each_whatever_the_company(people):
    table = ca2rve.tasks(people.head(3))
    assert list(table) == [*TRAITS, *(name for names in ca2rve.TASKS.values() for name in names), "crashes"]
    pd.testing.assert_frame_equal(ca2rve.tasks(people.loc[[52]]), table.loc[[52]])
    for bad, message in [
        (people.drop(columns="E"), "no column E"),
        (people.astype(object).replace({people.A[53]: "high"}), "row 53, column A: 'high' is not a number"),
        (people.mask(people == people.N[60]), "row 60, column N: the number is missing"),
        (people.loc[[51, 51]], "two participants have the id 51"),
    ]:
        with pytest.raises(ValueError, match=message):
            ca2rve.tasks(bad)
    with pytest.raises(ValueError, match="no task"):
        ca2rve.tasks(people, "parking")


def two_seconds(cars):
    wanted = np.minimum(cars["desired_speed"], (cars["gap"] - 2) / 2)
    return np.clip(wanted - cars["speed"] + (cars["leader_speed"] - cars["speed"]) / 2, -6, 2)


def test_a_law_in_python_drives_tasks_and_towns(people):
    table = ca2rve.tasks(people.head(6), "following", following=two_seconds, ideal=True)
    assert np.allclose(table["time_gap"], 2 + 2 / (50 / 3.6), atol=0.01)

    town = Simulation("grid:3:200", vehicles=30, following=two_seconds).run(20)
    twin = pickle.loads(pickle.dumps(town))
    assert town.run(20).state_hash == twin.run(20).state_hash
    assert town.summary()["collisions"] == 0 and town.summary()["mean_speed"] > 4
    with pytest.raises(ValueError, match="array law"):
        Simulation.restore(town.snapshot())


@pytest.mark.parametrize(
    ("law", "error", "message"),
    [
        (lambda cars: cars["speed"] * np.nan, ValueError, "NaN in row 0"),
        (lambda cars: 1.0, ValueError, "shape"),
        (lambda cars: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_faulty_law_stops_the_run_between_two_steps(law, error, message, people):
    town = Simulation("grid:2", vehicles=4, following=law).step()
    before = town.state_hash
    with pytest.raises(error, match=message):
        town.run(5)
    assert town.state_hash == before
    with pytest.raises(error, match=message):
        ca2rve.tasks(people, "following", following=law)


def test_feelings_habits_and_laws_can_be_set(people):
    def anger(**settings):
        return ca2rve.tasks(people.head(8), "cut_in", **settings)

    stock = anger()
    assert (
        anger(appraisals={"cut_off": {"anger": 8}})["cut_in_anger"].mean() > 2 * stock["cut_in_anger"].mean()
    )
    numb = ca2rve.EmotionModel.drivers().scaled(calibration=0.01, minimum_effect=0.01)
    assert anger(emotions=numb)["cut_in_anger"].max() < 0.1 < stock["cut_in_anger"].max()
    furious = {"emotion": {"anger": 1}}
    assert anger(**furious)["cut_in_horn"].any()
    assert not anger(**furious, habits={"show_anger": False})["cut_in_horn"].any()
    steady = ca2rve.tasks(people.head(3), "free_road", human_factors={"wander": False})
    assert (steady["lane_deviation"] == 0).all()
    hashes = {
        Simulation("crossroads", vehicles=30, **settings).run(60).state_hash
        for settings in [{}, {"following": "gipps"}, {"emotions": "occ"}, {"emotions": numb}]
    }
    assert len(hashes) == 4

    brooding = ca2rve.EmotionModel.drivers().replace("fear", linear=0.001)
    afraid = [
        ca2rve.Emotions(people, it).experience(fear=9).advance(60)
        for it in (brooding, ca2rve.EmotionModel.drivers())
    ]
    assert (afraid[0].intensities()["fear"] > afraid[1].intensities()["fear"]).all()
    forgetful = ca2rve.OccModel(decay=Parameter(0.75, range=(0.1, 1)))
    sad = ca2rve.OccEmotions(people, forgetful).appraise(event=-0.5)
    assert np.allclose(sad.intensities()["distress"] / 4, sad.advance(20).intensities()["distress"])
    for settings, message in [
        ({"habits": {"overtak": False}}, "overtake"),
        ({"appraisals": {"cut_of": {}}}, "cut_off"),
        ({"following": "wiedemann"}, "only idm"),
        ({"measure": {"ttc": -1}}, "ttc threshold"),
    ]:
        with pytest.raises(ValueError, match=message):
            Simulation(**settings)


def test_recorded_poses_have_leaders_and_events_one_schema():
    town = Simulation("crossroads", vehicles=40, ideal=True).run(20)
    poses = town.record(1).set_index(["time", "id"])
    close = poses.query("gap < 20")
    ahead = poses.loc[list(zip(close.index.get_level_values("time"), close["leader"], strict=True))]
    apart = np.hypot(*(close[["x", "y"]].to_numpy() - ahead[["x", "y"]].to_numpy()).T)
    assert len(close) > 50 and np.median(abs(apart - 5 - close["gap"])) < 0.1
    speeds = poses["speed"].unstack()
    assert np.allclose(speeds.diff().iloc[1:] / 0.1, poses["acceleration"].unstack().iloc[1:], atol=1e-6)
    assert set(poses["lane"]) <= set(town.lanes()["lane"])
    some, none = town.run(600).events(), town.run(0).events()
    assert len(some) and not len(none) and some.dtypes.equals(none.dtypes)
    assert none.assign(extra=1) is not None and "extra" not in town.events()


def recording():
    time = np.arange(0, 60, 0.5)
    front = 15 * time
    columns = {"leader_position": front + 4 + 32, "leader_speed": 15.0, "follower_position": front}
    return pd.DataFrame({"time": time, **columns, "follower_speed": 15.0, "leader_length": 4.0})


def test_a_recording_gives_a_driver_or_an_error_with_its_place(tmp_path):
    good = recording()
    found = ca2rve.calibrate(good.assign(pair=7)).loc[7]
    assert found["headway_low"] < 2 < found["headway_high"] and found["gap_error"] < 0.02
    assert "reaction" in found["unidentified"] and "headway" not in found["unidentified"]
    for bad, message in [
        (good.drop(columns="leader_speed"), "no column.*leader_speed"),
        (
            good.assign(follower_speed=good["follower_speed"].mask(good.index == 5)),
            "row [57], .*follower_speed.*missing",
        ),
        (good.assign(time=good["time"].mask(good.index == 5, 1.0)), "row [57], .*time.*does not come after"),
        (good.assign(leader_speed=54.0), "row [13], .*leader_position.*m/s"),
    ]:
        bad.to_csv(tmp_path / "bad.csv", index=False)
        for source in [bad, tmp_path / "bad.csv"]:
            with pytest.raises(ValueError, match=message):
                ca2rve.calibrate(source)


def weighted(a, b, c, seed):
    return {"sum": a + 2 * b, "constant": 1}


def test_sobol_indices_are_shares_of_the_variance(tmp_path):
    bounds = dict.fromkeys("abc", (0, 1))
    table = ca2rve.sensitivity(bounds, 128, run=weighted, progress=False, journal=tmp_path / "runs.jsonl")
    assert np.allclose(table.loc["sum", "ST"], [0.2, 0.8, 0], atol=0.03) and len(table) == 3
    morris = ca2rve.sensitivity(bounds, 8, run=weighted, method="morris", progress=False)
    assert np.allclose(morris.loc["sum", "mu_star"], [1, 2, 0])


def test_ids_that_are_text_in_one_table_and_numbers_in_the_other_are_not_paired_by_position():
    people = pd.DataFrame(np.eye(5) / 2, ["001", "002", "003", "004", "005"], list("OCEAN"))
    with pytest.raises(ValueError, match="has the row 5, but the profiles write their ids like '001'"):
        Fit.of(people, pd.Series([1.0, 2, 3, 4, 5], [5, 4, 3, 2, 1]), traits="C")


def test_the_default_range_of_a_fit_with_a_spread_has_room_for_its_tails():
    people = pd.DataFrame(0.0, range(4), list("OCEAN")).assign(C=[-1, -1, 1, 1])
    gaps = [1.1, 2.1, 2.1, 3.1]
    assert Fit.of(people, gaps, traits="C").parameter.range == pytest.approx((1.1, 3.1))
    # Four residuals of 0.5, with two degrees of freedom.
    spread = (4 * 0.5**2 / 2) ** 0.5
    fit = Fit.of(people, gaps, traits="C", spread=True)
    assert fit.parameter.range == pytest.approx((1.1 / 2, 3.1 + 2 * spread))


def test_a_driver_has_its_parameters_before_the_first_step():
    people = ca2rve.prototypes()
    town = Simulation("grid:3", participants=people)
    before = town.parameters("v0")
    town.step()
    assert before.equals(town.parameters("v0")) and not before.equals(town.parameters("v1"))


def test_slips_with_mappings_and_profiles_are_named():
    with pytest.warns(UserWarning, match="headway: the base 4 is outside the range"):
        Mapping.drivers().replace("headway", base=4)
    with pytest.raises(KeyError, match="no parameter 'headwy', but only .*headway"):
        Mapping.drivers().replace("headwy", base=1)
    with pytest.raises(TypeError, match="mapping: expected a Mapping"):
        Simulation("grid:3", mapping={"headway": 2})
    with pytest.raises(TypeError, match="not a file"):
        ca2rve.tasks("people.csv")
