"""Questions that a person can answer at a terminal, or a script by a line of standard input."""

import sys

import typer

from annie.core.errors import AnnieError

_LONGEST_ANSWER = 8000


def is_attended() -> bool:
    return sys.stdin.isatty()


def ask(question: str, default: str = "") -> str:
    if is_attended():
        return _checked(typer.prompt(question, default, show_default=bool(default))).strip()
    return _line(question).strip() or default


def ask_secret(question: str) -> str:
    """Never shown. Spaces are kept, since a password may end with one."""
    if is_attended():
        return _checked(typer.prompt(question, "", hide_input=True, show_default=False))
    return _line(question)


def _line(question: str) -> str:
    print(f"{question}:", file=sys.stderr, flush=True)
    line = sys.stdin.buffer.readline(4 * _LONGEST_ANSWER + 4)
    return _checked(line.decode("utf-8-sig", "replace").rstrip("\r\n"))


def _checked(answer: str) -> str:
    if len(answer) > _LONGEST_ANSWER or "\N{REPLACEMENT CHARACTER}" in answer:
        raise AnnieError(
            f"Nothing was saved: an answer is UTF-8 text of up to {_LONGEST_ANSWER:,} characters."
        )
    return answer
