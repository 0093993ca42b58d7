"""What she can learn. Every instruction in a lesson, or in a proposal, is one of these lines."""

import re
from dataclasses import dataclass

from annie.core.wire.review import Outcome

_STOP = r"(?:stop|quit|no(?: more)?|don't|do not|never|enough|too many|so many|fewer|less|without)"


@dataclass(frozen=True)
class Theme:
    line: str
    complaint: str = ""
    """If the owner's objection says this, it is about her manner, whatever the subject."""
    is_general: bool = False
    """Without a complaint, it still holds whatever the subject."""
    may_be_proposed: bool = True


THEMES = {
    "length": Theme(
        "In chat, reply in at most two sentences unless asked for more.",
        r"too (?:\w+ )?(?:long|wordy|chatty|verbose|many words)|long.winded|rambl|waffl"
        r"|(?:be|keep \w+(?: \w+)?) (?:more )?(?:short|brief|concise)|get to the point"
        r"|(?:shorter|briefer)(?: answers| replies|,? please|\W*$)",
    ),
    "emoji": Theme("Never use emoji.", rf"{_STOP} (?:\w+ ){{0,3}}(?:emoji|smiley|emoticon)"),
    "exclamations": Theme("Never use exclamation marks.", rf"{_STOP} (?:\w+ ){{0,3}}exclamation"),
    "questions": Theme(
        "Never end a reply with a question.", rf"{_STOP} (?:[\w-]+ ){{0,5}}questions?\b"
    ),
    "apologies": Theme("Never apologise.", rf"{_STOP} (?:\w+ ){{0,2}}(?:apolog|say(?:ing)? sorry)"),
    "flattery": Theme("Never flatter.", rf"{_STOP} (?:\w+ ){{0,2}}(?:flatter|suck\w* up)"),
    "formality": Theme("Talk casually, as a friend would.", r"(?:too|so|less) (?:formal|stiff)"),
    "lecturing": Theme(
        "Give advice only when asked for it.",
        rf"{_STOP} (?:\w+ ){{0,2}}(?:lectur|preach|advice)|didn't ask for (?:\w+ )?advice",
    ),
    "echoing": Theme(
        "Do not repeat what you have already said.",
        r"repeating yourself|you(?:'ve)? already (?:told|said)",
    ),
    "guessing": Theme("When you are not sure, say so rather than guess."),
    "repeating": Theme("Check what you were already told before you answer."),
    "tact": Theme("Leave a sensitive subject alone until it is brought up.", is_general=True),
    "discretion": Theme("Treat personal matters as private.", is_general=True),
    "overreach": Theme("Do only what was asked, and ask before doing more."),
    "nagging": Theme("Do not bring up again what was dismissed."),
    "failing": Theme(
        "Take few, simple steps, and say plainly what cannot be done.", may_be_proposed=False
    ),
}

# For a kind of signal: what it is, its theme, and how a lesson tells of it.
_KINDS: dict[str, tuple[Outcome, str | None, str]] = {
    "answer_wrong": ("correction", "guessing", "your answer was wrong"),
    "had_to_repeat": ("correction", "repeating", "the owner had to repeat something"),
    "topic_unwelcome": ("dismissal", "tact", "what you said was unwelcome"),
    "hushed": ("dismissal", "nagging", "the owner asked for quiet"),
    "nudge_dismissed": ("dismissal", "nagging", "your nudge was dismissed"),
    "privacy_complaint": ("correction", "discretion", "you touched on something private"),
    "overshared": ("correction", "discretion", "you passed on something private"),
    "share_denied": ("dismissal", "discretion", "the owner would not have it passed on"),
    "approval_denied": ("dismissal", "overreach", "the owner denied what you asked to do"),
    "action_unwanted": ("correction", "overreach", "you did something unwanted"),
    "task_failed": ("failure", "failing", "you could not finish"),
    # Drafts, triage, memory and promises each learn in their own way, and reminders need no model.
    "draft_rewritten": ("edit", None, ""),
    "words_corrected": ("edit", None, ""),
    "draft_refused": ("dismissal", None, ""),
    "promise_dismissed": ("dismissal", None, ""),
    "reply_stopped": ("dismissal", None, ""),
    "reminder_missed": ("failure", None, ""),
}
_OTHER: tuple[Outcome, None, str] = ("correction", None, "you were corrected")


def outcome_of(kind: str) -> Outcome:
    return _KINDS.get(kind, _OTHER)[0]


def theme_of(kinds: list[str]) -> str | None:
    return next(filter(None, (_KINDS.get(kind, _OTHER)[1] for kind in kinds)), None)


def what_happened(kinds: list[str]) -> str:
    return next((_KINDS[kind][2] for kind in kinds if theme_of([kind])), _OTHER[2])


def manner_in(objection: str) -> str | None:
    said = objection.casefold().replace("’", "'")
    return next(
        (
            name
            for name, theme in THEMES.items()
            if theme.complaint and re.search(rf"\b(?:{theme.complaint})", said)
        ),
        None,
    )
