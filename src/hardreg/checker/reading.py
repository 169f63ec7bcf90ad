"""The one opener of our JSON files: a certificate or an instance, told apart by content."""

from typing import Any

from hardreg.checker.certificates import FORMAT, read_certificate
from hardreg.checker.files import PathLike, read_text
from hardreg.checker.instances import Amend, read_instance
from hardreg.checker.json_text import loads
from hardreg.kernel import Certificate
from hardreg.problems import BadInput, Problem
from hardreg.runtime.errors import located
from hardreg.runtime.garbage_collection import collector_paused


def load(path: PathLike) -> Any:
    """Open what `save` wrote: an instance, or a certificate, which is not checked."""
    with located(path):
        return parse(read_text(path))


@collector_paused()
def parse(text: str, amend: Amend = dict) -> Certificate | Problem[Any]:
    document = loads(text)
    if isinstance(document, dict) and document.get("format") == FORMAT:
        return read_certificate(document)
    return read_instance(document, amend)


def certificate_of(given: Certificate | PathLike) -> Certificate:
    """A certificate, or the one in a file."""
    found = given if isinstance(given, Certificate) else load(given)
    if not isinstance(found, Certificate):
        raise BadInput(f'{given}: not a certificate: it lacks "format": "{FORMAT}"')
    return found
