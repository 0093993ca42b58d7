"""A text that was pasted or shared: prose, a recipe or code."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from annie.core.words import counted, sentences
from annie.importers.passages import paragraphs, tidy
from annie.kernel.inbox.readers.passages import (
    one_line,
    piece_of,
    prose,
    reading_time,
    verbatim,
)
from annie.kernel.inbox.readers.recipe import recipe_in_lines
from annie.kernel.inbox.save import Piece

# A language's suffixes, and lines that are plainly its own. Of equals, the earlier is taken.
_LANGUAGES = {
    "Python": (
        "py python",
        r"(?:async )?def \w+\(|class \w+(?:\(.*\))?:$|from [\w.]+ import "
        r"|import [\w.]+(?: as \w+)?$|(?:for \w[\w, ]* in|with .+ as|if __name__) .+:$"
        r"|print\(|#!.*python",
    ),
    "JavaScript": (
        "js mjs jsx javascript",
        r"(?:export )?(?:default )?(?:(?:async )?function\b.*\(|(?:const|let|var) [\w{\[].* = )"
        r"|import .+ from ['\"]|console\.\w+\(",
    ),
    "TypeScript": ("ts tsx typescript", r"(?:export )?(?:interface \w+ \{|type \w+ = )"),
    "Go": ("go golang", r"package \w+$|func (?:\(.*\) )?\w+\(|\w[\w, ]* := "),
    "Rust": ("rs rust", r"(?:pub )?(?:async )?fn \w+[(<]|let mut |use \w+::|impl\b.*\{|println!"),
    "Java": ("java", r"(?:public|private|protected) .*[({;]|System\.out\.|import java"),
    "C": ("c h", r"#(?:include [<\"]|define \w)|(?:int|void) \w+\(.*\)|printf\("),
    "SQL": (
        "sql",
        r"SELECT .+(?:FROM |,|$)|(?:INSERT INTO|CREATE (?:TABLE|INDEX)|DELETE FROM|ALTER TABLE) "
        r"|UPDATE \w+ SET |select [\w*,.() ]+ from \w+.*;$",
    ),
    "shell": (
        "sh bash zsh shell",
        r"#!.*sh\b|\$ [a-z]\w+ |(?:sudo |export [A-Z_]+=)\S|[a-z][\w-]* (?:\S+ ){0,3}--?[a-z][\w-]*"
        r"(?:[ =]|$)|(?:pip|npm|apt|brew) install |git (?:clone|commit|checkout|rebase|push) ",
    ),
    "HTML": ("", r"</?(?:html|head|body|div|span|script|ul|li|p|a)\b[^>]*>"),
    "CSS": ("css", r"[a-z-]+: [^;]+;$"),
    "JSON": ("json", ""),
    "YAML": ("yaml yml", ""),
    "TOML": ("toml", ""),
    "C++": ("cpp cc hpp", ""),
    "C#": ("cs csharp", ""),
    "Ruby": ("rb ruby", ""),
    "PHP": ("php", r"<\?php"),
    "Kotlin": ("kt kotlin", ""),
    "Swift": ("swift", ""),
}
LANGUAGE_OF = {tag: name for name, (tags, _) in _LANGUAGES.items() for tag in tags.split()}
_SIGNS = {name: re.compile(sign) for name, (_, sign) in _LANGUAGES.items() if sign}
_ANY_CODE = re.compile(r".*(?:[{}]|[)\]];)$|[\w.\[\]]+ [-+]?= \S|[\w.]+\(.*\)$|return\b|//|#(?!#)")
_FENCED = re.compile(r"(`{3,}+)([\w+#]*+)[^\n]*\n((?:(?!\n\1).)*)\n\1", re.DOTALL)
_DEFINES = re.compile(r"\b(?:def|class|function|func|fn|interface|struct) (\w+)")
_LINES_SAMPLED, _CHARACTERS_SAMPLED = 200, 300
_CODE_SHARE = 0.3
_LONGEST_OPENING = 60
_SHORTEST_WRAPPED = 50


def read_text(text: str, title: str = "") -> Piece:
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n\ufeff")
    if fenced := _FENCED.fullmatch(text.strip()):
        language = LANGUAGE_OF.get(fenced[2].lower()) or _language_of(fenced[3]) or ""
        return read_code(fenced[3], language, title)
    lines = tidy(text).splitlines()
    opening = one_line(next(iter(sentences(lines[0])), ""), _LONGEST_OPENING) if lines else ""
    if recipe := recipe_in_lines(opening.strip("# ") or title, lines):
        return recipe
    if (found := _language_of(text)) is not None:
        return read_code(text, found, title)
    passages = [one for paragraph in _paragraphs(text) for one in prose(paragraph)]
    return piece_of("text", title or opening or "untitled", passages, detail=reading_time(passages))


def read_code(code: str, language: str, title: str = "") -> Piece:
    code = re.sub(r"\r\n?", "\n", code).rstrip().lstrip("\n")
    defined = _DEFINES.search(code)
    opening = one_line(code.strip().partition("\n")[0], _LONGEST_OPENING)
    return piece_of(
        "code",
        title or (defined[1] if defined else opening) or "untitled",
        verbatim(code),
        noun=f"{language or 'code'} snippet",
        language=language.lower(),
        detail=counted(sum(bool(line.strip()) for line in code.splitlines()), "line"),
    )


def _paragraphs(text: str) -> Iterator[str]:
    """Lines that were wrapped are joined. Those of a list or a poem stay apart."""
    for block in re.split(r"\n[ \t]*\n", text):
        lines = block.split("\n")
        is_wrapped = all(len(line) >= _SHORTEST_WRAPPED for line in lines[:-1])
        yield from paragraphs(lines) if is_wrapped else [block]


def _language_of(text: str) -> str | None:
    """None if it is no code, and empty if its language is not plain."""
    with suppress(ValueError, RecursionError):
        if isinstance(json.loads(text), dict | list):
            return "JSON"
    written = [line for line in text.split("\n") if line.strip()][:_LINES_SAMPLED]
    lines = [line.strip()[:_CHARACTERS_SAMPLED] for line in written]
    own = {name: [line for line in lines if sign.match(line)] for name, sign in _SIGNS.items()}
    language = max(own, key=lambda name: len(own[name]))
    plain = {*own[language], *filter(_ANY_CODE.match, lines)}
    headings = sum(line.startswith("#") for line in plain) * (not own[language])
    indented = sum(line[0] in " \t" and line.strip() not in plain for line in written)
    signs = sum(line in plain for line in lines) - headings + indented * bool(own[language])
    if signs < _CODE_SHARE * len(lines) or signs < (1 if own[language] else 2):
        return None
    return language if own[language] else ""
