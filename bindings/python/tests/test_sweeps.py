import _thread
import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pandas as pd
import pytest

from ca2rve import Mapping, Parameter, Simulation, simulate, sweep
from ca2rve._journal import Journal

SMALL: dict[str, Any] = {"input": "crossroads", "duration": 3, "progress": False}
SLOW = Mapping(speed_factor=Parameter(0.5, range=(0.5, 1)))


def test_every_setting_meets_the_same_seeds_and_a_failure_is_a_row() -> None:
    table = sweep({"vehicles": [4, 9999], "mapping": {"stock": None, "slow": SLOW}}, [3, 8], **SMALL)
    assert table[["vehicles", "mapping", "seed"]].values.tolist() == [
        [vehicles, mapping, seed]
        for vehicles in [4, 9999]
        for mapping in ["stock", "slow"]
        for seed in [3, 8]
    ]
    assert table["error"][:4].isna().all() and table["error"][4:].str.contains("ValueError.*do not fit").all()
    assert (
        table["state_hash"][3] == Simulation("crossroads", vehicles=4, mapping=SLOW, seed=8).run(3).state_hash
    )
    assert table["levels_cognitive"][0] == 4


def test_processes_give_the_table_that_threads_give() -> None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as processes:
        table = sweep({"mapping": [SLOW]}, 2, executor=processes, **SMALL)
    pd.testing.assert_frame_equal(table, sweep({"mapping": [SLOW]}, 2, **SMALL))


def test_an_interrupted_sweep_resumes_without_its_finished_runs(tmp_path: Path) -> None:
    journal, seeds, interrupts = tmp_path / "runs.jsonl", list[int](), [3]

    def run(**settings: Any) -> dict[str, Any]:
        if settings["seed"] in interrupts:
            interrupts.clear()
            raise KeyboardInterrupt
        seeds.append(settings["seed"])
        return simulate(**settings)

    with ThreadPoolExecutor(1) as one, pytest.raises(KeyboardInterrupt):
        sweep({"vehicles": [4]}, 6, run=run, journal=journal, executor=one, **SMALL)
    with journal.open("a") as file:
        file.write('{"key": "cut off')
    seeds.clear()
    resumed = sweep({"vehicles": [4]}, 6, run=run, journal=journal, **SMALL)
    assert 3 in seeds and min(seeds) == 3
    pd.testing.assert_frame_equal(resumed, sweep({"vehicles": [4]}, 6, **SMALL))
    seeds.clear()
    sweep({"vehicles": [4, 5]}, 6, run=run, journal=journal, **SMALL)
    assert sorted(seeds) == list(range(6))


def test_ctrl_c_ends_the_runs_that_are_under_way() -> None:
    threads = threading.active_count()
    timer = threading.Timer(0.3, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        sweep({}, 8, input="crossroads", duration=1e9, progress=False)
    timer.join()
    assert threading.active_count() <= threads + 1


def test_a_changed_file_is_run_again_and_a_foreign_journal_left_alone(tmp_path: Path) -> None:
    scenario, journal = tmp_path / "s.toml", tmp_path / "runs.jsonl"
    for vehicles in [2, 3]:
        scenario.write_text(f"version = 1\nmap = 'crossroads'\nduration = 1\n[demand]\nvehicles = {vehicles}")
        assert sweep({}, 1, input=scenario, journal=journal, progress=False)["running"][0] == vehicles
    text = scenario.read_text()
    with pytest.raises(ValueError, match="not the journal"):
        sweep({}, 1, journal=scenario)
    assert scenario.read_text() == text


def test_a_journal_of_version_1_is_added_to(tmp_path: Path) -> None:
    journal = tmp_path / "runs.jsonl"
    journal.write_text('{"ca2rve_sweep": 1}\n{"key": "ab", "result": {"arrived": 1}}\n')
    assert (
        sweep({}, 1, run=lambda seed: {"twice": 2 * seed}, journal=journal, progress=False)["twice"][0] == 0
    )
    assert journal.read_text().count("\n") == 3
    assert Journal(journal).results["ab"] == {"arrived": 1}


def test_a_bad_grid_raises() -> None:
    grids: list[dict[str, Any]] = [{"seed": [1]}, {"vehicles": []}, {"input": "grid:3"}, {"mapping": SLOW}]
    for grid in grids:
        with pytest.raises((ValueError, TypeError), match=next(iter(grid))):
            sweep(grid, 1)
