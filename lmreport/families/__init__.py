"""Families and links: small frozen bundles of functions, in registries."""

from lmreport.families.distributions import FAMILIES, Family, negative_binomial
from lmreport.families.links import LINKS, Link

__all__ = ["FAMILIES", "LINKS", "Family", "Link", "negative_binomial"]
