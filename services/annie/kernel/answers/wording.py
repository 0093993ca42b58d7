"""An answer with no model: the words themselves, with who said them and when."""

from annie.kernel.answers.evidence import Evidence


def quoted_answer(evidence: Evidence) -> str:
    if not evidence.citations:
        return "I don't know. I haven't heard anything about that."
    quotes = "\n".join(citation.line() for citation in evidence.citations)
    if evidence.confidence == "sure":
        return quotes
    return f"I'm not sure, but this is the closest I've heard.\n{quotes}"
