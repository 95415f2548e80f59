"""A sweep on a scheduler and two worker processes of this test's own, which listen on loopback only."""

import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pytest
from distributed import Client

from ca2rve import Mapping, Population, prototypes, sweep

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
GRID: dict[str, Any] = {
    "vehicles": [10, 20],
    "mapping": {"stock": None, "blunt": Mapping.drivers().replace("politeness", base=0.1)},
}
FIXED: dict[str, Any] = {"input": "crossroads", "duration": 20, "population": Population.of(prototypes())}
SEEDS, RUNS = 6, 24

Cluster = tuple[Client, dict[str, subprocess.Popen[bytes]]]


@pytest.fixture
def cluster(tmp_path: Path) -> Iterator[Cluster]:
    address = str(tmp_path / "scheduler.json")

    def start(program: str, *arguments: str) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", "--scheduler-file", address]
        return subprocess.Popen([*command, *LOOPBACK, *arguments], cwd=tmp_path)

    processes = {"scheduler": start("scheduler", "--port", "0")}
    try:
        for name in ["first", "second"]:
            processes[name] = start("worker", "--name", name, "--nthreads", "1", "--no-nanny")
        with Client(scheduler_file=address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            yield client, processes
    finally:
        for process in processes.values():
            process.kill()
            process.wait()


def test_a_cluster_gives_the_local_table_also_when_a_worker_is_ended_halfway(
    cluster: Cluster, tmp_path: Path
) -> None:
    (client, processes), journal = cluster, tmp_path / "runs.jsonl"
    local = sweep(GRID, SEEDS, **FIXED)
    assert len(local) == RUNS and local["error"].isna().all() and local["state_hash"].is_unique
    pd.testing.assert_frame_equal(
        sweep(GRID, SEEDS, executor=client.get_executor(pure=False), **FIXED), local
    )

    finished_then = []

    def end_a_worker() -> None:
        while not journal.exists() or journal.read_text().count("\n") <= RUNS // 2:
            time.sleep(0.002)
        processes["first"].kill()
        finished_then.append(journal.read_text().count("\n") - 1)

    threading.Thread(target=end_a_worker, daemon=True).start()
    table = sweep(GRID, SEEDS, executor=client.get_executor(pure=False), journal=journal, **FIXED)
    assert finished_then[0] < RUNS - 2 and len(client.nthreads()) == 1
    pd.testing.assert_frame_equal(table, local)
