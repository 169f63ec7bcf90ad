"""The ill-conditioned designs of Zhang, Wainwright and Jordan 2014, and estimation on them."""

from hardreg.generators.design.eigenvalue import Bounds, is_normalised, restricted_eigenvalue
from hardreg.generators.design.l0 import l0_estimate
from hardreg.generators.design.matrix import Design, Sample

__all__ = ["Bounds", "Design", "Sample", "is_normalised", "l0_estimate", "restricted_eigenvalue"]
