"""A saved model keeps its coefficients, their covariance, and what they cannot estimate."""

from __future__ import annotations

from typing import Any

import numpy as np

from lmreport.models.estimates import CommonDf, Covariance, DegreesOfFreedom, Estimator, Robust
from lmreport.models.mixed.degrees_of_freedom import KenwardRoger, Satterthwaite
from lmreport.models.strata.fit import StrataDf
from lmreport.saved.values import Json, floats, known, read_array, write_array

_RULES = {"satterthwaite": Satterthwaite, "kenward_roger": KenwardRoger, "strata": StrataDf}
_NAMES = {rule: name for name, rule in _RULES.items()}


def _write_df(df: Any) -> Json:
    if type(df) is CommonDf:
        return {"common": float(df.common)}
    return {"rule": _NAMES[type(df)], "root": write_array(df.root), "spreads": write_array(df.spreads)}


def _read_df(stored: Json) -> DegreesOfFreedom:
    if "common" in stored:
        return CommonDf(float(stored["common"]))
    rule: type[Satterthwaite] = known(_RULES, stored["rule"], "degrees of freedom")
    return rule(read_array(stored["root"]), read_array(stored["spreads"]))


def write_estimator(estimator: Estimator) -> Json:
    covariance, robust = estimator.covariance, estimator.covariance.robust
    return {
        "coefficients": estimator.beta.tolist(),
        "covariance_root": write_array(covariance.root),
        "df": _write_df(covariance.df),
        "sandwich": robust
        and {"model_root": write_array(robust.model_root), "unidentified": write_array(robust.unidentified)},
        "column_lengths": estimator.scales.tolist(),
        "aliased": write_array(estimator.aliased),
        "diverging": write_array(estimator.diverging),
    }


def read_estimator(stored: Json) -> Estimator:
    sandwich = stored["sandwich"]
    robust = Robust(read_array(sandwich["model_root"]), read_array(sandwich["unidentified"])) if sandwich else None
    return Estimator(
        beta=np.array(floats(stored["coefficients"])),
        covariance=Covariance(read_array(stored["covariance_root"]), _read_df(stored["df"]), robust),
        scales=np.array(floats(stored["column_lengths"])),
        aliased=read_array(stored["aliased"]),
        diverging=read_array(stored["diverging"]),
    )
