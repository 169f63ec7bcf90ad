"""hardreg's rules, and the protocol for writing your own, which `Rule` explains.

`RULES` maps the name of each of hardreg's rules to its class, whose docstring gives the
construction and its proof. Only `Scramble` takes an argument, its seed. These rules refuse a source
outside their domain, and decode nothing but a solution. `Real` and `Integer` annotate the unknowns
of a `lemma`.

Examples
--------
>>> from hardreg.reductions import RULES, ExactCoverToRobust
>>> RULES["exact-cover-to-robust"] is ExactCoverToRobust
True
>>> from hardreg.problems import ExactCover
>>> cover = ExactCover("abc", ["ab", "bc", "c"])
>>> rule = ExactCoverToRobust()
>>> x = rule.embed(cover, [0, 2])
>>> rule.forward(cover).is_solution(x), rule.decode(cover, x)
(True, (0, 2))
"""

from hardreg.problems import Role
from hardreg.reductions.clique_to_robust import CliqueToRobust
from hardreg.reductions.clique_to_sparse import CliqueToSparse
from hardreg.reductions.exact_cover_to_robust import ExactCoverToRobust
from hardreg.reductions.exact_cover_to_x3c import ExactCoverToX3C
from hardreg.reductions.gadgets import Gadget, Rows, literal_name
from hardreg.reductions.lemmas import Claim, Integer, Real, lemma
from hardreg.reductions.max3lin_to_robust import Max3LinToRobust
from hardreg.reductions.registry import RULES, default_rule, rule_named
from hardreg.reductions.robust_to_sparse import RobustToSparse
from hardreg.reductions.rule import Chain, Rule
from hardreg.reductions.sat_to_exact_cover import SatToExactCover
from hardreg.reductions.scramble import Scramble
from hardreg.reductions.size_bounds import bounded_by
from hardreg.reductions.x3c_to_sparse import X3CToSparse
from hardreg.reductions.x3c_to_sparse_compact import X3CToSparseCompact

__all__ = [
    "RULES",
    "Chain",
    "Claim",
    "CliqueToRobust",
    "CliqueToSparse",
    "ExactCoverToRobust",
    "ExactCoverToX3C",
    "Gadget",
    "Integer",
    "Max3LinToRobust",
    "Real",
    "RobustToSparse",
    "Role",
    "Rows",
    "Rule",
    "SatToExactCover",
    "Scramble",
    "X3CToSparse",
    "X3CToSparseCompact",
    "bounded_by",
    "default_rule",
    "lemma",
    "literal_name",
    "rule_named",
]
