"""A result can arrive without error and still be no use."""

import re
from dataclasses import replace

from annie.core.prose.thoughts import stems
from annie.core.words import folded_words
from annie.kernel.supervision.turn import Invocation, Turn
from annie.kernel.tools.result import Status, ToolResult, blocked

_LONGEST_BLOCK_PAGE = 1000  # An article about CAPTCHAs is longer than a CAPTCHA.
_BLOCK_PAGE = re.compile(
    r"(?:complete|solve|enter) the (?:re|h)?captcha|verif\w+ (?:that )?you(?: are|'re) (?:a )?human"
    r"|(?:are you|you(?: are|'re) not|i'm not) a robot|checking your browser|access "
    r"denied|unusual traffic"
    r"|enable javascript and cookies|you have been blocked|just a moment\.\.\.",
    re.IGNORECASE,
)
_STEM = 5


def spot_block_page(_turn: Turn, invocation: Invocation, result: ToolResult) -> ToolResult:
    is_page = invocation.tool.address and result.worked and not result.footnote
    if is_page and len(result.data) <= _LONGEST_BLOCK_PAGE and _BLOCK_PAGE.search(result.data):
        return blocked("block_page", "The site shows a CAPTCHA or a block page instead.")
    return result


def weigh_relevance(_turn: Turn, invocation: Invocation, result: ToolResult) -> ToolResult:
    """Search engines return something for any query. Memory judges its own results."""
    query = invocation.values.get("query")
    if not query or result.status is not Status.SUCCESS or result.recalled:
        return result
    asked = stems(query, _STEM)
    if not asked or asked & {word[:_STEM] for word in folded_words(result.data)}:
        return result
    doubt = "These results share no word with the query."
    return replace(result, status=Status.PARTIAL, confidence=0.2, alternatives=(doubt,))
