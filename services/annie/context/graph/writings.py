"""Lines that the owner writes about an entity, in its file or in the profile."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from annie.context.graph.statements import statements_in
from annie.context.understanding.telling import Teller
from annie.core.wire.findings import Finding, Mention, Thing

_DASH = " — "
_WITHDRAWN = "(withdrawn)"


@dataclass(frozen=True)
class Writing:
    """One line is one segment, so each can be found, withdrawn or forgotten alone."""

    segment: str
    about: Thing
    line: str

    @property
    def text(self) -> str:
        name = "me" if self.about.reference == "owner" else self.about.name.replace("—", "-")
        return f"About {name}{_DASH}{self.line}"


def line_of(text: str) -> str:
    return text.partition(_DASH)[2] or text


async def keep_writings(
    teller: Teller,
    source: str,
    writings: Sequence[Writing],
    withdrawn: Collection[str],
    suffix: str = "",
) -> None:
    """Withdrawing revises a segment to nothing. As with any revision, the log keeps the old."""
    texts = dict.fromkeys(withdrawn, _WITHDRAWN)
    findings: list[Finding] = []
    for writing in writings:
        texts[writing.segment] = writing.text + suffix
        quote = (writing.line + suffix).strip()
        findings.append(Mention(segment=writing.segment, quote=quote, thing=writing.about))
        findings += [
            statement.claim(writing.about, writing.segment, quote)
            for statement in statements_in(writing.line)
        ]
    if texts:
        await teller.tell([teller.owners_words(*told, source) for told in texts.items()], findings)
