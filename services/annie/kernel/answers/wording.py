"""An answer with no model: the words themselves, with who said them and when."""

from annie.kernel.answers.evidence import Evidence


def quoted_answer(evidence: Evidence) -> str:
    if not evidence.citations:
        return "I don't know. I haven't heard anything about that."
    lines = [citation.line() for citation in evidence.citations[: evidence.quoted]]
    if evidence.statement:
        lines.insert(0, evidence.statement)
    if evidence.replaced:
        lines.append(f"That replaces what I'd heard before. {evidence.replaced.line()}")
    if evidence.confidence != "sure":
        lines.insert(0, "I'm not sure, but this is the closest I've heard.")
    elif evidence.overview:
        lines.insert(0, "Here's some of what I heard.")
    return "\n".join(lines)
