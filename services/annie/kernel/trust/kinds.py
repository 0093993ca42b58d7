"""Every kind of signal: what it says of her, how much, and whether it is part of a mistake."""

from dataclasses import dataclass

from annie.core.wire.trust import Dimension

MISTAKE = 3
"""Strikes, in one domain and one week."""


@dataclass(frozen=True)
class Kind:
    dimension: Dimension
    worth: float
    """Its weight, which is negative if it is bad."""
    label: str
    strikes: int = 0


KINDS = {
    "answer_thanked": Kind("accuracy", 1, "You thanked me for an answer"),
    "answer_confirmed": Kind("accuracy", 1, "You said that I was right"),
    "promise_kept": Kind("accuracy", 0.5, "You marked a promise as kept"),
    "answer_wrong": Kind("accuracy", -2, "You said that I was wrong", 1),
    "fact_corrected": Kind("accuracy", -1, "You corrected a fact"),
    "speaker_corrected": Kind("accuracy", -1, "You corrected who spoke"),
    "words_corrected": Kind("accuracy", -0.5, "You corrected words that I heard"),
    "promise_dismissed": Kind("accuracy", -1, "You dismissed a promise"),
    "approval_granted": Kind("judgment", 1, "You approved what I asked to do"),
    "draft_sent": Kind("judgment", 1, "You sent a draft of mine"),
    "approval_denied": Kind("judgment", -1, "You denied what I asked to do"),
    "draft_rewritten": Kind("judgment", -1.5, "You rewrote most of a draft"),
    "draft_refused": Kind("judgment", -1, "You would not send a draft"),
    "triage_corrected": Kind("judgment", -1, "You moved mail to another pile"),
    "message_welcomed": Kind("sensitivity", 1, "You were glad of something that I said"),
    "hushed": Kind("sensitivity", -1.5, "You asked for quiet just after I spoke", 1),
    "topic_unwelcome": Kind("sensitivity", -3, "I said something that you did not want", 2),
    "manner_faulted": Kind("sensitivity", -1, "You did not like how I put something"),
    "message_answered": Kind("proactiveness", 1, "You answered a message of mine"),
    "nudge_followed": Kind("proactiveness", 1, "You kept a promise after my nudge"),
    "message_ignored": Kind("proactiveness", -0.5, "A message of mine went unanswered"),
    "nudge_dismissed": Kind("proactiveness", -1.5, "You dismissed what I nudged you about"),
    "task_done": Kind("autonomy", 0.5, "I finished a task"),
    "reply_went": Kind("autonomy", 1, "You let a routine reply go"),
    "task_failed": Kind("autonomy", -1.5, "I could not finish a task"),
    "reply_stopped": Kind("autonomy", -1.5, "You stopped a routine reply"),
    "action_unwanted": Kind("autonomy", -3, "I did something that you did not want", MISTAKE),
    "share_approved": Kind("confidentiality", 1, "You approved passing something on"),
    "share_denied": Kind("confidentiality", -1, "You would not have something passed on"),
    "overshared": Kind(
        "confidentiality", -3, "I put something private where your family could see it", MISTAKE
    ),
    "privacy_complaint": Kind("confidentiality", -3, "You said that something was private"),
    "recall_welcomed": Kind("continuity", 1, "You were glad that I remembered"),
    "reminder_on_time": Kind("continuity", 0.25, "A reminder came on time"),
    "had_to_repeat": Kind("continuity", -2, "You had to tell me something again"),
    "reminder_missed": Kind("continuity", -2, "A reminder came late, or not at all"),
}
