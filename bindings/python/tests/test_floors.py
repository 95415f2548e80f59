import pickle
from pathlib import Path

import pedpy
import pytest
from shapely import LineString, Polygon, box

import ca2rve

CORRIDOR = box(0, 0, 20, 2)
END = {"end": LineString([(20, 0), (20, 2)])}


def test_pedpy_measures_the_speed_that_was_given() -> None:
    walker = ca2rve.People(at=(1, 1), speed=1.2)
    paths = ca2rve.Simulation(floor=ca2rve.Floor(CORRIDOR, exits=END, alarm=0), people=[walker]).trajectories(
        every=0.5
    )
    speeds = pedpy.compute_individual_speed(traj_data=paths, frame_step=1)
    assert paths.frame_rate == pytest.approx(2)
    assert speeds["speed"].median() == pytest.approx(1.2, abs=0.01)


def test_a_plan_is_the_same_as_an_object_as_text_and_as_a_file(tmp_path: Path) -> None:
    file = tmp_path / "plan.wkt"
    file.write_text(CORRIDOR.wkt + "\r\n", encoding="utf-16")
    floors = [
        ca2rve.Floor(it, exits=END, alarm=0)
        for it in [CORRIDOR, CORRIDOR.wkt, CORRIDOR.__geo_interface__, file]
    ]
    runs = [ca2rve.Simulation(floor=floor, people=[ca2rve.People(20)]).run().summary() for floor in floors]
    assert runs[0]["escaped"] == 20 and all(run == runs[0] for run in runs)


def test_a_polygon_that_crosses_itself_is_named() -> None:
    bow = Polygon([(1, 0), (3, 2), (3, 0), (1, 2)])
    with pytest.raises(ValueError, match=r"exit bow: its outline crosses itself at \(2.00, 1.00\)"):
        ca2rve.Simulation(floor=ca2rve.Floor(CORRIDOR, exits={"bow": bow}))


def test_somebody_behind_a_closed_door_is_named_and_leaves_once_it_opens() -> None:
    floor = ca2rve.Floor(
        CORRIDOR, exits=END, doors={"gate": LineString([(5, 0), (5, 2)])}, closed=["gate"], alarm=0
    )
    drill = ca2rve.Simulation(floor=floor, people=[ca2rve.People(name="Ada", at=(1, 1))]).run()
    assert drill.events()[["kind", "name"]].values.tolist() == [["stranded", "Ada"]]
    assert drill.people()[["name", "doing"]].values.tolist() == [["Ada", "walking"]]
    drill = pickle.loads(pickle.dumps(drill))
    drill.command(open_door="gate")
    assert len(drill.enter(ca2rve.People(2))) == 2
    assert drill.run().summary()["escaped"] == 3


def test_a_sweep_takes_floors_and_resumes(tmp_path: Path) -> None:
    def sweep() -> list[int]:
        grid = {"people": [[ca2rve.People(3)], [ca2rve.People(5)]]}
        floor = ca2rve.Floor(CORRIDOR, exits=END, alarm=0)
        return list(ca2rve.sweep(grid, 1, floor=floor, journal=tmp_path / "runs.jsonl")["escaped"])

    assert sweep() == sweep() == [3, 5]


def test_residents_are_found_by_name() -> None:
    town = ca2rve.Simulation(residents=50, follow="r3", start=7 * 3600).run(1800)
    assert len(town.people()) == 50 and town.summary()["people_arrived"] > 0
    assert "be at home" in [goal["name"] for goal in town.explain("r3")["goals"]]
