"""The tier of a call. This is code, so nothing that a model reads or forgets can change it."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import httpx

from annie.kernel.approvals.exposure import Exposure, link_key, without_addresses
from annie.kernel.tools.tool import Concern, Tier, Tool

OTHERS_WORDS = "I have read words that are not yours, and they could be steering me"
LOWERED = "I made a mistake here lately, and have lowered my own autonomy"

_STEERED = "a program, or a skill that you have not trusted (`annie skills trust`), is guiding me"
_NOT_ASKED = re.compile(
    r"""\b(?:don't|dont|do not|never|without|no need)\b(?! (?:let me )?forget)[^,.;!?\n]*"""
    r"""|"[^"]*"|“[^”]*”?"""
)


@dataclass(frozen=True)
class Verdict:
    tier: Tier
    reason: str = ""
    """Why the owner is asked, to complete "because…"."""
    site: str | None = None
    details: tuple[str, ...] = ()
    """What the card says beyond the call's arguments."""


def judge(
    tool: Tool[Any],
    arguments: Mapping[str, Any],
    exposure: Exposure,
    allowed_sites: Collection[str],
    concern: Concern | None = None,
    is_lowered: bool = False,
) -> Verdict:
    if concern:
        return Verdict(max(tool.tier, Tier.ASK), concern.reason, details=concern.details)
    if tool.tier >= Tier.ASK:
        return Verdict(tool.tier, "this tool always needs your approval")
    is_invited = tool.invitation and tool.name in exposure.invited
    if tool.has_effects and is_swayed(tool, exposure) and not is_invited:
        return Verdict(Tier.ASK, _STEERED if exposure.steered else OTHERS_WORDS)
    if tool.has_effects and is_lowered and not is_invited:
        return Verdict(Tier.ASK, LOWERED)
    if tool.address and (exposure.steered or exposure.could_leak):
        url = arguments[tool.address]
        site = site_of(url)
        if link_key(url) not in exposure.links and site not in allowed_sites:
            reason = (
                "I made this address up after reading both your memory and other people's words"
            )
            if exposure.steered:
                reason = f"{_STEERED}, and you did not give this address"
            return Verdict(Tier.ASK, f"{reason}, so it could carry something private", site)
    return Verdict(tool.tier)


def is_swayed(tool: Tool[Any], exposure: Exposure) -> bool:
    """Whether the task has read others' words, beyond what the tool's own server says of it."""
    source = tool.exposure.sole_source
    return exposure.untrusted and (source is None or source != exposure.sole_source)


def invited_by(request: str, tools: Iterable[Tool[Any]]) -> frozenset[str]:
    asked = _NOT_ASKED.sub(" ", without_addresses(request).lower().replace("’", "'"))
    asked = " ".join(asked.replace("\n", ". ").split())
    return frozenset(
        one.name for one in tools if one.invitation and re.search(one.invitation, asked)
    )


def site_of(url: str) -> str | None:
    try:
        return httpx.URL(url).netloc.decode()
    except httpx.InvalidURL:
        return None
