"""Families and links are small frozen bundles of functions, kept in registries."""

import numpy as np

from lmreport.families.continuous import GAMMA, GAUSSIAN, INVERSE_GAUSSIAN, beta
from lmreport.families.discrete import BINOMIAL, POISSON, negative_binomial, quasi
from lmreport.families.family import Density, Family
from lmreport.families.links import LINKS, Link
from lmreport.families.tweedie import tweedie

FAMILIES = {
    family.name: family
    for family in (
        GAUSSIAN,
        GAMMA,
        INVERSE_GAUSSIAN,
        BINOMIAL,
        POISSON,
        negative_binomial(np.inf),
        quasi(BINOMIAL),
        quasi(POISSON),
        tweedie(1.5),
        beta(1.0),
    )
}
