"""Line breaking. It is done here, so that the output depends on no formatter's version."""

import textwrap
from collections.abc import Iterable

WIDTH = 100


def wrap(text: str, first: str = "", rest: str | None = None, width: int = WIDTH) -> str:
    return textwrap.fill(
        text,
        width,
        initial_indent=first,
        subsequent_indent=first if rest is None else rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def comment(paragraphs: Iterable[str], prefix: str) -> str:
    return f"\n{prefix.rstrip()}\n".join(wrap(each, prefix) for each in paragraphs if each)


def c_comment(paragraphs: Iterable[str]) -> str:
    lines = "\n *\n".join(wrap(each, " * ", width=WIDTH - 3) for each in paragraphs if each)
    return f"/{lines[1:]} */"


def members(rows: Iterable[tuple[str, str]], opener: str = "// ", closer: str = "") -> str:
    """Declarations, with their comments in a column beside them."""
    rows = list(rows)
    column = max(len(code) for code, _ in rows) + 2
    rest = " " * column + (" " * len(opener) if closer else opener)
    return "\n".join(
        wrap(text, code.ljust(column) + opener, rest, WIDTH - len(closer)) + closer
        if text
        else code
        for code, text in rows
    )


def call(arguments: Iterable[str], head: str, tail: str) -> str:
    """`head`, the arguments and `tail`, with further lines aligned to the first argument."""
    glued = ", ".join(each.replace(" ", "\0") for each in arguments) + tail.replace(" ", "\0")
    return wrap(glued, head, " " * len(head)).replace("\0", " ")
