from hardreg.checker.check import check as check
from hardreg.deciding.certifying import certify as certify
from hardreg.deciding.solution import Solution as Solution
from hardreg.deciding.solving import solve as solve
from hardreg.explorer import explore as explore
from hardreg.exporters import export as export
from hardreg.formats.readers.inputs import read as read
from hardreg.formats.readers.json_files import load as load
from hardreg.formats.saving import save as save
from hardreg.generators.generate import generate as generate
from hardreg.grading.answer import Answer as Answer
from hardreg.grading.answer import NotApplicable as NotApplicable
from hardreg.grading.grade import grade as grade
from hardreg.grading.judge import Grade as Grade
from hardreg.kernel import Certificate as Certificate
from hardreg.kernel import Findings as Findings
from hardreg.kernel import Rejected as Rejected
from hardreg.problems import BadInput as BadInput
from hardreg.problems import Disagreement as Disagreement
from hardreg.problems import Error as Error
from hardreg.problems import GaveUp as GaveUp
from hardreg.problems import SparsePCA as SparsePCA
from hardreg.problems import TooLarge as TooLarge
from hardreg.reducing import reduce as reduce
from hardreg.verifiers.report import Report as Report
from hardreg.verifiers.verify import verify as verify

__version__: str
