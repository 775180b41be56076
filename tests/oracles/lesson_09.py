import math
from functools import cache, partial

import pandas as pd
import statsmodels.formula.api as smf
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.utils import check_random_state

from helpers.data import table_path


@cache
def held_out(formula):
    """Labels and predictions for the first quarter of each sex, in the order that seed 0 gives."""
    birds = pd.read_csv(table_path("penguins")).dropna(subset=["sex", "body_mass_g"])
    birds = birds.assign(male=(birds.sex == "male").astype(int))
    shuffled = birds.iloc[check_random_state(0).permutation(len(birds))]
    test = pd.concat(rows[: round(len(rows) / 4)] for _, rows in shuffled.groupby("sex"))
    model = smf.logit(f"male ~ {formula}", birds.drop(test.index)).fit(disp=False)
    return test.male.to_numpy(), model.predict(test).to_numpy()


def cut(formula, threshold):
    y, p = held_out(formula)
    (_, alarms), (misses, _) = confusion_matrix(y, p >= threshold)
    return {
        "mistakes": alarms + misses,
        "false alarms": alarms,
        "misses": misses,
        "log loss": log_loss(y, p),
    }


def own_figure(p):
    return {"log loss": math.log(1 / p), "squared error": (1 - p) ** 2}


ORACLES = [partial(cut, "body_mass_g + species"), partial(cut, "body_mass_g"), own_figure]
