"""The trusted part: the kinds of evidence, and their check in exact arithmetic.

It imports only the standard library and `hardreg.problems`, and it never searches.
docs/reference/certificate.md specifies what it does. Read `claims.py` first.
"""

from hardreg.kernel.claims import Findings as Findings
from hardreg.kernel.claims import RestsOn as RestsOn
from hardreg.kernel.claims import confirm as confirm
from hardreg.kernel.conditions import Rejected as Rejected
from hardreg.kernel.evidence import Bound as Bound
from hardreg.kernel.evidence import CaseTree as CaseTree
from hardreg.kernel.evidence import Certificate as Certificate
from hardreg.kernel.evidence import ClausalRefutation as ClausalRefutation
from hardreg.kernel.evidence import Code as Code
from hardreg.kernel.evidence import DualVector as DualVector
from hardreg.kernel.evidence import Floor as Floor
from hardreg.kernel.evidence import LossBound as LossBound
from hardreg.kernel.evidence import Obstruction as Obstruction
from hardreg.kernel.evidence import Part as Part
from hardreg.kernel.evidence import Parts as Parts
from hardreg.kernel.evidence import Refutation as Refutation
from hardreg.kernel.evidence import RuleRecord as RuleRecord
from hardreg.kernel.evidence import Side as Side
from hardreg.kernel.evidence import Step as Step
