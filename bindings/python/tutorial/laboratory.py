"""From a questionnaire to a fitted mapping: laboratory.py [TIPI.csv], or without one made-up answers."""

import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import ca2rve

# 1. Score the answers, and put 200 respondents through three standard tasks.
answers = sys.argv[1] if len(sys.argv) > 1 else np.random.default_rng(0).integers(1, 8, (200, 10))
people = ca2rve.Study(answers).profiles(standardize=2).head(200)
TASKS, MEASURES = ["free_road", "following", "amber"], ["free_speed", "time_gap", "amber_threshold"]
table = ca2rve.tasks(people, TASKS)
print(table.corr().loc[MEASURES, list("OCEAN")].round(2), end="\n\n")

# 2. Fit a mapping to the time gaps, as to a driving simulator's. A gap is longer than the headway behind it.
stock = ca2rve.Mapping.drivers()
headways = table["time_gap"] * stock.evaluate(people)["headway"].mean() / table["time_gap"].mean()
fit = ca2rve.Fit.of(people, headways, traits="CAN", range=(0.3, 10), spread=True)
print(fit.intervals.round(2))
print(f"held-out error {fit.held_out_error:.2f} s, of a deviation of {headways.std():.2f} s\n")
fitted = stock.with_parameters(headway=fit.parameter)


# 3. Which parameter matters most when the leader brakes?
def leader_brakes(seed: int, **bases: float) -> dict[str, float]:
    mapping = stock
    for name, base in bases.items():
        mapping = mapping.replace(name, base=base)
    results = ca2rve.tasks(people.head(8), "braking_leader", mapping=mapping, seed=seed)
    return {"reaction_time": results["reaction_time"].mean()}


bounds = {"reaction": (0.5, 1.2), "headway": (0.8, 2.0), "acceleration": (1.8, 3.0)}
indices = ca2rve.sensitivity(bounds, 64, run=leader_brakes, progress=False).loc["reaction_time"]

# 4. Compare the two mappings in traffic. Each respondent drives once in each, from the same place.
drivers = {
    name: ca2rve.Simulation("grid:5", participants=people, mapping=mapping, measure=True).run(600).behaviour()
    for name, mapping in {"stock": stock, "fitted": fitted}.items()
}
by_person = {
    name: it.set_index("participant")[["time_gap", "time_loss", "km"]] for name, it in drivers.items()
}
change = by_person["fitted"] - by_person["stock"]
print(pd.DataFrame({"fitted - stock": change.mean(), "95% within": 1.96 * change.sem()}).round(2))

figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5), layout="constrained")
left.barh(indices.index, indices["ST"], xerr=indices["ST_conf"])
left.set(title="What delays braking", xlabel="total Sobol index")
for name, it in by_person.items():
    right.hist(it["time_gap"].dropna(), np.linspace(0.8, 2.8, 21).tolist(), alpha=0.6, label=name)
right.set(title="Time gaps in traffic", xlabel="a driver's mean in s", ylabel="drivers")
right.legend()
figure.savefig("laboratory.png")
print("\nWrote laboratory.png")
