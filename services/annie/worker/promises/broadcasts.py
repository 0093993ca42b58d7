"""Voices that are nobody in the owner's life: television, advertisements, assistants."""

from datetime import timedelta

from annie.core.voices import is_broadcast
from annie.worker.phrasing import spoken
from annie.worker.promises.acts import Act
from annie.worker.promises.talk import Talk

SELLING = spoken(
    r"(?:order|call|buy|book|subscribe|sign up|switch|join|apply) (?:now|today)(?=,| and| for)",
    r"viewers|listeners|stay (?:tuned|with us)|after (?:the|this|these) (?:break|news|messages)",
    r"(?:next|this|today's|next week's) (?:episode|video|show)|in the description|guaranteed",
    r"free (?:delivery|shipping|trial)|money.back guarantee|terms and conditions",
    r"ladies and gentlemen|elected|the nation|this country",
)
_WATCHING = spoken(
    r"tv|telly|television|radio|podcast|netflix|episode|(?:you|we)(?:'re| are)? watching",
    r"the (?:remote|volume)|turn (?:it|that|this) (?:up|down|off)|this (?:show|film|movie|ad)",
)
_REPLY_WITHIN = timedelta(minutes=5)


def can_promise(talk: Talk) -> bool:
    """Documents, and what is labelled as a broadcast or an assistant, undertake nothing."""
    turn = talk.turn
    if talk.scene.is_owners(turn):
        return True
    if turn.origin == "outside" and turn.speaker is None:
        return False
    return not (is_broadcast(turn.speaker or "") or is_broadcast(turn.source))


def doubt_of(talk: Talk, act: Act) -> float:
    """How much less to believe a nameless voice, which may be a broadcast."""
    turn, is_owners = talk.turn, talk.scene.is_owners
    if is_owners(turn) or talk.scene.speaker_of(turn) or turn.origin in ("owner", "family"):
        return 0
    if SELLING.search(turn.text):
        return 1
    earlier = talk.earlier(4)
    if earlier and is_owners(earlier[0]) and not _WATCHING.search(earlier[0].text):
        return 0
    if earlier and all(is_owners(one) or talk.scene.speaker_of(one) for one in earlier):
        return 0.4  # Everyone in this conversation has a name, so the voice is a passer-by's.
    nearby = [
        one for one in earlier + talk.later(1) if abs(one.said_at - turn.said_at) < _REPLY_WITHIN
    ]
    is_everyday = act.is_errand and act.when is not None
    return (
        0.4 * any(_WATCHING.search(one.text) for one in nearby)
        + 0.15 * (not any(map(is_owners, nearby)))
        + 0.15 * (not any(map(is_owners, earlier)) and not is_everyday)
    )
