"""Every regular expression in the source, and texts that are made to send it back and forth."""

import ast
import importlib
import itertools
import pkgutil
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import regex

import annie

_parser = importlib.import_module("re._parser")
_compiler = importlib.import_module("re._compiler")
_SCANS = ("search", "sub", "subn", "split", "findall", "finditer")
_ANCHORS = ("fullmatch", "match")
_IN_A_LOOP = re.compile(r"(?:\b(?!re\.)[a-z]+|\])\.(\w*match|search|subn?|findall|finditer)\b")
_ALPHABET = " a1.\n-,A\t_:/<>\"'!?*#@=;()[]{}\\\r|+&%$^`~é明"
_MOST_BRANCHES = 4


@dataclass(frozen=True)
class Use:
    place: str
    pattern: Any
    method: str

    def run(self, text: str) -> None:
        given = text.encode() if isinstance(self.pattern.pattern, bytes) else text
        found = getattr(self.pattern, self.method)(given)
        if self.method == "finditer":
            sum(1 for _ in found)


@dataclass(frozen=True)
class Pump:
    """A text of any length."""

    before: str
    repeated: str
    after: str

    def __repr__(self) -> str:
        return f"{self.before[-60:]!a}, then {self.repeated[:100]!a} many times"

    def text(self, length: int) -> str:
        return self.before + self.repeated * (length // len(self.repeated)) + self.after


def uses() -> Iterator[Use]:
    """Those that are compiled on import, and those that are written into a call."""
    names = [one.name for one in pkgutil.walk_packages(annie.__path__, "annie.")]
    modules = [importlib.import_module(name) for name in names if "__main__" not in name]
    sources = {module: Path(str(module.__file__)).read_text() for module in modules}
    everything, seen = "\n".join(sources.values()), set[tuple[Any, str]]()
    for module, source in sources.items():
        for use in (*_compiled(module, source, everything), *_written(module, source)):
            if (use.pattern, use.method) not in seen:
                seen.add((use.pattern, use.method))
                yield use


def _compiled(module: ModuleType, source: str, everything: str) -> Iterator[Use]:
    for name in re.findall(r"^(\w+)(?::[^=\n]+)? = ", source, re.MULTILINE):
        if not (patterns := [*_patterns_in(getattr(module, name, None))]):
            continue
        called = set(re.findall(rf"\b{name}\.(\w+)", source if name[0] == "_" else everything))
        if not isinstance(getattr(module, name), re.Pattern | regex.Pattern):
            called = set(_IN_A_LOOP.findall(source))
        anchors = called & set(_ANCHORS) if called.isdisjoint(_SCANS) else None
        for pattern, method in itertools.product(patterns, anchors or ["finditer"]):
            yield Use(f"{module.__name__}:{name}", pattern, method)


def _patterns_in(value: Any, depth: int = 4) -> Iterator[Any]:
    if isinstance(value, re.Pattern | regex.Pattern):
        yield value
    elif depth and (isinstance(value, list | tuple | dict) or hasattr(value, "__match_args__")):
        value = value if isinstance(value, list | tuple | dict) else getattr(value, "__dict__", ())
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _patterns_in(part, depth - 1)


def _written(module: ModuleType, source: str) -> Iterator[Use]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Attribute(ast.Name("re" | "regex" as engine), method), [first, *_]):
                flags = [
                    ast.unparse(one)
                    for one in (*node.args[1:], *(word.value for word in node.keywords))
                    if re.fullmatch(r"re\.[A-Z| .re]+", ast.unparse(one))
                ]
                call = f"{engine}.compile({', '.join([ast.unparse(first), *flags])})"
                with suppress(NameError):  # It is put together from the function's own names.
                    if method in (*_SCANS, *_ANCHORS):
                        way = method if method in _ANCHORS else "finditer"
                        yield Use(f"{module.__name__}:{node.lineno}", eval(call, vars(module)), way)


def pumps(pattern: Any) -> set[Pump]:
    """For each part that repeats: what leads up to it, then it or its neighbours, over and over."""
    try:
        tree = _parser.parse(pattern.pattern, pattern.flags & 0xFF)
    except re.error:  # Only the `regex` library reads it.
        return {Pump("a", repeated, "\0") for repeated in (*_ALPHABET, "a ", "a.")}
    return {
        Pump(before, repeated, after)
        for before, repeated in _loops(tree, "", "")
        for after in ("\0", "\0\n\0")
        if repeated
    }


def _loops(tree: Any, before: str, later: str) -> Iterator[tuple[str, str]]:
    samples = [_samples([node], tree.state)[0] for node in tree]
    for place, (kind, value) in enumerate(tree):
        lead = before + "".join(samples[:place])
        following = "".join(samples[place + 1 : place + 2]) or later
        if "REPEAT" in kind.name and value[1] > 1:
            for body in _samples(value[2], tree.state):
                yield from ((lead, body), ("", lead + body), (lead, body + following))
                yield from ((lead + "a", body), ("", f"{lead}{body} "))
                yield lead, body + "".join(samples[place + 1 : -1])
        for inner in _inside(kind.name, value):
            yield from _loops(inner, lead, following)


def _inside(kind: str, value: Any) -> list[Any]:
    if kind == "BRANCH":
        return list(value[1])
    if kind == "ATOMIC_GROUP":
        return [value]
    return [value[-1]] if kind.endswith(("REPEAT", "SUBPATTERN", "ASSERT", "ASSERT_NOT")) else []


def _samples(nodes: Any, state: Any) -> list[str]:
    """A few texts that the nodes match, one after another."""
    choices = [_choices(kind, value, state) or [""] for kind, value in nodes]
    return [
        *dict.fromkeys(
            "".join(some[n % len(some)] for some in choices) for n in range(_MOST_BRANCHES)
        )
    ]


def _choices(kind: Any, value: Any, state: Any) -> list[str]:
    if kind.name == "LITERAL":
        return [chr(value)]
    if kind.name in ("IN", "ANY", "NOT_LITERAL"):
        one = _compiler.compile(_parser.SubPattern(state, [(kind, value)]))
        named = [chr(v) for k, v in value if k.name == "LITERAL"] if kind.name == "IN" else []
        return [c for c in (*_ALPHABET, *named) if one.match(c)][:_MOST_BRANCHES]
    if "ASSERT" in kind.name:
        return []
    found = [text for inner in _inside(kind.name, value) for text in _samples(inner, state)]
    if "REPEAT" in kind.name:
        return [*(text * value[0] for text in found[:1]), *(t * max(value[0], 1) for t in found)]
    return found
