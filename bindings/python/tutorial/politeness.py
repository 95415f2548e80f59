"""From a TIPI file, through a changed politeness mapping and a sweep of the crossroads, to a plot.

docs/python.md walks through it. Run it again after Ctrl-C, and it goes on where it was.
"""

import argparse
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from scipy import stats

import ca2rve


def crossroads(**settings: Any) -> dict[str, float]:
    """One run, and what we want to know of it."""
    simulation = ca2rve.Simulation("crossroads", threads=1, **settings).run()
    yields = simulation.events().query("kind == 'waived'")["agent"].value_counts()
    return {
        "yields": yields.sum(),
        "most_by_one": max(yields, default=0),
        "mean_km_h": 3.6 * simulation.summary()["mean_speed"],
    }


def interval(values: pd.DataFrame) -> pd.DataFrame:
    """The mean over the seeds for each number of vehicles, and half the width of its 95% interval."""
    count = values.count(axis="columns")
    half = values.sem(axis="columns") * stats.t.ppf(0.975, count - 1)
    return pd.DataFrame({"mean": values.mean(axis="columns"), "half": half})


def plot(table: pd.DataFrame, measure: str, label: str) -> Figure:
    by_seed = {
        name: runs.pivot(index="vehicles", columns="seed", values=measure)
        for name, runs in table.groupby("mapping")
    }
    # Both mappings met the same drivers in the same places, so their runs are compared seed by seed.
    difference = interval(by_seed["changed"] - by_seed["stock"])
    print(f"\n{label}, changed minus stock, with half the 95% interval:\n{difference.round(2)}")

    figure = Figure(figsize=(9, 3.4), layout="constrained")
    left, right = figure.subplots(1, 2)
    for name, values in by_seed.items():
        left.errorbar(
            values.index, "mean", "half", data=interval(values), fmt="o-", capsize=4, label=str(name)
        )
    left.set(xlabel="vehicles", ylabel=label, xticks=difference.index, title="Mean and 95% interval")
    left.legend(title="politeness")
    right.axhline(0, color="grey", linewidth=0.8)
    right.errorbar(difference.index, "mean", "half", data=difference, fmt="ko", capsize=4)
    right.set(
        xlabel="vehicles", ylabel="changed minus stock", xticks=difference.index, title="Paired by seed"
    )
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "answers", type=Path, nargs="?", default=Path(__file__).with_name("made-up-answers.csv")
    )
    parser.add_argument("--out", type=Path, default=Path("politeness"))
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--duration", type=float, default=1200)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)

    study = ca2rve.Study(arguments.answers)
    print(study.summary().round(2))
    drivers = study.population(standardize=2)

    stock = ca2rve.Mapping.drivers()
    changed = stock.replace("politeness", coefficients={"N": 0.4})
    sample = drivers.draw(1000)
    politeness = {
        "stock": stock.evaluate(sample)["politeness"],
        "changed": changed.evaluate(sample)["politeness"],
    }
    print(f"\nPoliteness at rest:\n{pd.DataFrame(politeness).describe().round(2)}")

    table = ca2rve.sweep(
        {"mapping": {"stock": stock, "changed": changed}, "vehicles": [20, 40, 60]},
        arguments.seeds,
        run=crossroads,
        journal=arguments.out / "runs.jsonl",
        population=drivers,
        duration=arguments.duration,
    )
    table.to_csv(arguments.out / "runs.csv", index=False)
    if table["error"].notna().any():
        raise SystemExit(table["error"].dropna().iloc[0])
    plot(table, "most_by_one", "yields by the busiest yielder").savefig(
        arguments.out / "politeness.png", dpi=110
    )
    print(f"\nThe plot and the table are in {arguments.out}.")


if __name__ == "__main__":
    main()
