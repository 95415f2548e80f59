"""A grid of settings and seeds, as one table."""

import contextlib
import itertools
import json
import os
import queue
import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any, NamedTuple

import pandas as pd
from tqdm.auto import tqdm

from ._convert import File, plain
from ._journal import Journal
from .mapping import Mapping
from .simulation import Simulation, called_off

Result = dict[str, Any]
Run = Callable[..., Result]


class _Job(NamedTuple):
    labels: dict[str, Any]
    settings: dict[str, Any]


def simulate(**settings: Any) -> Result:
    """A sweep's default run: the summary of a `Simulation` with these keywords, on one thread."""
    return Simulation(**{"threads": 1, **settings}).run().summary()


def sweep(
    grid: dict[str, Iterable[Any]],
    seeds: int | Iterable[int],
    *,
    run: Run = simulate,
    executor: Executor | None = None,
    journal: File | None = None,
    progress: bool = True,
    **fixed: Any,
) -> pd.DataFrame:
    """Calls `run(**settings, **fixed, seed=seed)` for every combination in `grid`, with the same seeds.

    A setting's values are a list, or a dictionary from labels to values. `run` returns a dictionary of numbers
    and strings. The table has a row for each run, in the order of the grid: its settings or their labels, `seed`,
    its results, and `error`, which is missing unless the run failed.

    Runs share the local cores, unless there is an `executor`, such as a Dask client's `get_executor()`.
    With a `journal`, each finished run is added to that file at once, and is not run again.

    >>> table = sweep({"vehicles": [5, 10]}, 2, input="crossroads", duration=5, progress=False)
    >>> table[["vehicles", "seed", "running"]].values.tolist()
    [[5, 0, 5], [5, 1, 5], [10, 0, 10], [10, 1, 10]]
    """
    jobs, book = _jobs(grid, seeds, fixed), None if journal is None else Journal(journal)
    keys = [book.key(run, job.settings) if book else "" for job in jobs]
    results = {number: book.results[key] for number, key in enumerate(keys) if book and key in book.results}
    futures: dict[Future[Result], int] = {}

    def collect(future: Future[Result]) -> None:
        number = futures[future]
        try:
            result = future.result()
        except Exception as error:  # noqa: BLE001 (any failure is a row)
            result = _failure(error)
        if book and "error" not in result:
            book.add(keys[number], result)
        results[number] = result

    with (
        contextlib.nullcontext(executor) if executor else _local_cores() as pool,
        tqdm(total=len(jobs), initial=len(results), unit="run", disable=not progress) as bar,
    ):
        try:
            for number, job in enumerate(jobs):
                if number not in results:
                    futures[pool.submit(_attempt, run, job.settings)] = number
            for future in _as_completed(futures):
                collect(future)
                bar.update()
        finally:
            for future, number in futures.items():
                if number not in results and not future.cancel() and future.done():
                    collect(future)

    table = pd.DataFrame([job.labels | results[number] for number, job in enumerate(jobs)])
    table["error"] = pd.Series(
        table.pop("error") if "error" in table else None, index=table.index, dtype="string"
    )
    return table


def _jobs(grid: dict[str, Iterable[Any]], seeds: int | Iterable[int], fixed: dict[str, Any]) -> list[_Job]:
    if twice := ({"seed"} & {*grid, *fixed}) | (grid.keys() & fixed.keys()):
        raise ValueError(f"{', '.join(sorted(twice))} is given twice")
    axes = []
    for name, values in {**grid, "seed": seeds if isinstance(seeds, Iterable) else range(seeds)}.items():
        if isinstance(values, str | Mapping | pd.DataFrame) or not isinstance(values, Iterable):
            raise TypeError(f"{name}: expected a list of values, or a dictionary from labels to values")
        labelled = values.items() if isinstance(values, dict) else ((value, value) for value in values)
        axes.append([(name, label, value) for label, value in labelled])
        if not axes[-1]:
            raise ValueError(f"{name} has no values")
    return [
        _Job({name: label for name, label, _ in choice}, fixed | {name: value for name, _, value in choice})
        for choice in itertools.product(*axes)
    ]


def _as_completed(futures: Collection[Future[Result]]) -> Iterator[Future[Result]]:
    """It wakes up now and then, since an interrupt does not end a wait on every platform."""
    done, left = queue.SimpleQueue[Future[Result]](), len(futures)
    for future in futures:
        future.add_done_callback(done.put)
    while left:
        try:
            future = done.get(timeout=0.1)
        except queue.Empty:
            continue
        left -= 1
        yield future


@contextlib.contextmanager
def _local_cores() -> Iterator[Executor]:
    """Threads do, since stepping releases the interpreter's lock."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    stop = threading.Event()
    with ThreadPoolExecutor(cores, initializer=called_off.set, initargs=(stop,)) as pool:
        try:
            yield pool
        finally:
            stop.set()


def _attempt(run: Run, settings: dict[str, Any]) -> Result:
    """The result goes through JSON here, so that it is the same fresh and from a journal."""
    try:
        result = _flat(json.loads(json.dumps(dict(run(**settings)), default=plain)))
        if taken := result.keys() & {*settings, "error"}:
            raise ValueError(f"a result cannot be called {', '.join(sorted(taken))}")
        return result
    except Exception as error:  # noqa: BLE001 (any failure is a row)
        return _failure(error)


def _flat(result: Result, prefix: str = "") -> Result:
    flat: Result = {}
    for name, value in result.items():
        flat |= _flat(value, f"{prefix}{name}_") if isinstance(value, dict) else {prefix + name: value}
    return flat


def _failure(error: Exception) -> Result:
    return {"error": f"{type(error).__name__}: {error}"}
