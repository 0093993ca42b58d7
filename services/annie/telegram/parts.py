"""Splitting a reply into messages that Telegram will take."""

MAX_UNITS = 4096


def split_message(text: str) -> list[str]:
    """Measured in UTF-16 units, in which an emoji is two. Cuts at a line or word where it can."""
    parts = []
    start = 0
    while start < len(text):
        units = text[start : start + MAX_UNITS].encode("utf-16-le")[: 2 * MAX_UNITS]
        part = units.decode("utf-16-le", errors="ignore")  # Drops half of a pair at the end.
        if start + len(part) < len(text):
            cuts = (part.rfind(mark, len(part) // 2) + 1 for mark in "\n ")
            part = part[: next(filter(None, cuts), len(part))]
        start += len(part)
        if part.strip():
            parts.append(part)
    return parts
