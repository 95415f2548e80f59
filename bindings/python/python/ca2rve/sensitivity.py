"""Which settings a result depends on, by SALib (the extra `sensitivity`)."""

from collections.abc import Iterable
from concurrent.futures import Executor
from functools import partial
from typing import Any, Literal

import pandas as pd

from ._convert import File
from .sweeps import Result, Run, simulate, sweep


def _at(run: Run, point: dict[str, float], **fixed: Any) -> Result:
    return run(**point, **fixed)


def sensitivity(
    bounds: dict[str, tuple[float, float]],
    samples: int,
    *,
    run: Run = simulate,
    seeds: int | Iterable[int] = 1,
    method: Literal["sobol", "morris"] = "sobol",
    executor: Executor | None = None,
    journal: File | None = None,
    progress: bool = True,
    **fixed: Any,
) -> pd.DataFrame:
    """Sweeps `run(**factors, **fixed, seed=seed)` over SALib's design, and analyses the means over the seeds.

    The table has a row for each result that varies and each factor. Sobol's method takes `samples` times
    (factors + 2) points, best a power of two, and gives the share of the variance that a factor causes alone (`S1`)
    and in all (`ST`). Morris's takes `samples` times (factors + 1), and gives `mu_star` and `sigma`. Columns that
    end in `_conf` are half a 95% interval. The other keywords are those of `sweep`.
    """
    try:
        from SALib import ProblemSpec
    except ImportError:
        raise ImportError('sensitivity analysis needs SALib: pip install "ca2rve[sensitivity]"') from None
    if method not in ("sobol", "morris"):
        raise ValueError(f'the method is "sobol" or "morris", and not {method!r}')
    if bad := [name for name, (low, high) in bounds.items() if not low < high]:
        raise ValueError(f"{bad[0]}: the lower bound must be below the upper one")
    problem = ProblemSpec({"names": list(bounds), "bounds": [list(it) for it in bounds.values()]})
    keywords = {"seed": 1} | ({"calc_second_order": False} if method == "sobol" else {})
    design = getattr(problem, f"sample_{method}")(samples, **keywords).samples
    points = {number: dict(zip(bounds, row.tolist(), strict=True)) for number, row in enumerate(design)}
    runs = sweep(
        {"point": points},
        seeds,
        run=partial(_at, run),
        executor=executor,
        journal=journal,
        progress=progress,
        **fixed,
    )
    if len(failed := runs.dropna(subset="error")):
        raise ValueError(
            f"{len(failed)} runs failed, the first at {points[failed['point'].iloc[0]]}: {failed['error'].iloc[0]}"
        )
    results = runs.drop(columns="seed").groupby("point").mean(numeric_only=True)
    tables = {}
    for name in results.columns[results.nunique() > 1]:
        if (lacking := results[name].isna()).any():
            raise ValueError(f"{name} is missing at {points[int(lacking.argmax())]}")
        indices = getattr(problem.set_results(results[name].to_numpy()), f"analyze_{method}")(
            **keywords
        ).analysis
        tables[name] = pd.DataFrame(
            {key: it for key, it in indices.items() if key != "names"}, index=list(bounds)
        )
    if not tables:
        raise ValueError("no result varies within these bounds")
    return pd.concat(tables, names=["result", "factor"])
