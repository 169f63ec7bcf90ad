"""Checking a certificate: link the source to the target, then ask the kernel."""

from collections.abc import Callable

from hardreg.checker.files import PathLike
from hardreg.checker.reading import certificate_of
from hardreg.kernel import Certificate, Findings, confirm
from hardreg.kernel.conditions import require
from hardreg.kernel.effort import Effort
from hardreg.problems.exact import whole_number
from hardreg.runtime.garbage_collection import collector_paused


@collector_paused()
def check(
    certificate: Certificate | PathLike,
    *,
    jobs: int = 1,
    progress: Callable[[str], None] | None = None,
) -> Findings:
    """Check a certificate in exact arithmetic, without trusting any solver.

    The recorded rules are applied again, to confirm that they make this target from this source.

    Parameters
    ----------
    certificate : Certificate or path
        The certificate, or the file that holds it.
    jobs : int
        The number of processes that share a large branch-and-bound proof. A script that asks for
        several needs `if __name__ == "__main__"`.
    progress : callable, optional
        Called with a line of text as the work advances.

    Returns
    -------
    Findings
        What the certificate proves.

    Raises
    ------
    Rejected
        If any part of the certificate does not hold.
    BadInput
        If the file cannot be read as a certificate.

    Examples
    --------
    >>> import hardreg
    >>> findings = hardreg.check(hardreg.generate("modular-x3c", 12))
    >>> findings.answer, findings.source, findings.target
    ('no', 'proved', 'by-theorem')
    """
    effort = Effort(progress)
    if whole_number("`jobs`", jobs, least=1) > 1:
        from hardreg.checker.parallel_check import SpreadEffort

        effort = SpreadEffort(progress, jobs=jobs)
    certificate = certificate_of(certificate)
    require(
        certificate.source is None or certificate.rules,
        "rules-missing",
        "there is a source, but no rule that leads to the target",
    )
    if not certificate.rules:
        return confirm(certificate, effort, linked=False)
    from hardreg.checker.link import is_linked  # no rule is loaded unless one is named

    return confirm(certificate, effort, linked=is_linked(certificate))
