"""Opening our JSON files: what the checker reads, and the textbook problems besides."""

from typing import Any

from hardreg.checker import certificates, instances, source_schemas
from hardreg.checker.files import PathLike, read_text
from hardreg.checker.json_text import loads
from hardreg.formats import textbook
from hardreg.formats.readers.question import Question
from hardreg.kernel import Certificate
from hardreg.problems import BadInput, Problem
from hardreg.problems.exact import excerpt
from hardreg.runtime.errors import located
from hardreg.runtime.garbage_collection import collector_paused

_KINDS = (*source_schemas.SCHEMAS, "robust", "sparse", *textbook.SCHEMAS)


def load(path: PathLike) -> Any:
    """Open a JSON file that `save` wrote. A certificate's proof is not checked.

    Parameters
    ----------
    path : path
        The file to open.

    Returns
    -------
    Certificate or Problem
        Whichever the file holds.

    Raises
    ------
    BadInput
        If the file cannot be read, or holds neither.

    Examples
    --------
    >>> import hardreg
    >>> from hardreg.problems import ExactCover
    >>> cover = ExactCover("abc", ["ab", "bc", "c"])
    >>> hardreg.save(cover, "cover.json")
    >>> hardreg.load("cover.json") == cover
    True
    """
    with located(path):
        return parse(read_text(path), Question())


@collector_paused()
def parse(text: str, question: Question) -> Certificate | Problem[Any]:
    """`question` fills in what an instance leaves to the user."""
    document = loads(text)
    fields = document if isinstance(document, dict) else {}
    if fields.get("format") == certificates.FORMAT:
        return certificates.read_certificate(document)
    if isinstance(kind := fields.get("problem"), str):
        if kind.lower() in textbook.SCHEMAS:
            return _textbook(kind.lower(), fields, question)
        if kind.lower() not in _KINDS:
            raise BadInput(f'"problem" must be one of {", ".join(_KINDS)}, not {excerpt(kind)}')
    return instances.read_instance(document, question.fill_in)


def _textbook(kind: str, fields: dict[str, Any], question: Question) -> Problem[Any]:
    del fields["problem"]
    if (fields.pop("format", instances.FORMAT), fields.pop("version", 1)) != (instances.FORMAT, 1):
        raise BadInput(f"this release reads {kind} only in version 1 of {instances.FORMAT}")
    question.allow(f"this {kind} instance", *textbook.SCHEMAS[kind][1].__struct_fields__)
    return textbook.read_textbook(kind, fields | question.given)
