"""A certificate's clausal proof as LRAT, with the clauses that it starts from beside it."""

from hardreg.exporters.contents import Contents, text_file
from hardreg.kernel import ClausalRefutation
from hardreg.kernel.clausal import premises
from hardreg.problems import BadInput


def render(contents: Contents) -> dict[str, bytes]:
    certificate = contents.certificate
    if certificate is None:
        raise BadInput("only a certificate has a proof to export")
    answer = contents.findings.answer
    on_target = certificate.evidence != "transfer"
    problem = certificate.target if on_target else certificate.instance
    refutation = (certificate.on_target if on_target else certificate.on_source).refutation
    if not isinstance(refutation, ClausalRefutation):
        raise BadInput("this certificate holds no clausal proof, and LRAT can express no other")
    if certificate.loss is not None:
        problem = contents.instance.replace(threshold=certificate.loss)
    elif answer == "no":
        problem = problem.relaxed
    formula, _ = premises(problem, refutation, below=certificate.loss is not None)

    given, drawn = len(formula.clauses), len(refutation.vectors) + len(refutation.forbidden)
    variables = max(
        [formula.variables, *(abs(v) for step in refutation.proof for v in step.clause)]
    )
    comments = [
        f"These clauses are about the {'target' if on_target else 'source'}: {problem.summary()}.",
        "Variable i + 1 says that item i (a row, column, set, vertex or variable) is chosen.",
        "An LRAT checker takes all of them as given. Only `hardreg check` confirms that they hold:",
        f"the first {drawn} follow from the certificate's dual vectors or forbidden sets,",
        f"and the other {given - drawn} encode the instance or its budget.",
    ]
    clauses = (" ".join(map(str, (*dict.fromkeys(clause), 0))) for clause in formula.clauses)
    steps = (
        " ".join(map(str, (number, *clause, 0, *hints, 0)))
        for number, (clause, hints) in enumerate(refutation.proof, given + 1)
    )
    head = [*(f"c {comment}" for comment in comments), f"p cnf {variables} {given}"]
    return {"": text_file(steps), ".cnf": text_file([*head, *clauses])}
