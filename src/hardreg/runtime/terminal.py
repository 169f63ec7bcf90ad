"""Text that is safe to print. It stands alone so that `--help` loads nothing else."""


def printable(text: str) -> str:
    """Users' names must not start new lines or steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
