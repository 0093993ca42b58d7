"""What she can learn. Every instruction in a lesson, or in a proposal, is one of these lines."""

from dataclasses import dataclass

from annie.core.wire.review import Outcome


@dataclass(frozen=True)
class Theme:
    line: str
    is_general: bool = False
    """It holds whatever the subject."""
    may_be_proposed: bool = True


_MANNERS = {
    "length": "In chat, reply in at most two sentences unless asked for more.",
    "emoji": "Never use emoji.",
    "exclamations": "Never use exclamation marks.",
    "questions": "Never end a reply with a question.",
    "apologies": "Never apologise.",
    "flattery": "Never flatter.",
    "formality": "Talk casually, as a friend would.",
    "lecturing": "Give advice only when asked for it.",
    "echoing": "Do not repeat what you have already said.",
}
THEMES = {
    **{manner: Theme(line, is_general=True) for manner, line in _MANNERS.items()},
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
