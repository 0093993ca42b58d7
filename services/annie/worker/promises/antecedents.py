"""What a turn leaves to the turns before it: the request that it answers, and the day."""

from annie.core.dates import When, find_when
from annie.worker.promises import requests
from annie.worker.promises.acts import Act
from annie.worker.promises.deadlines import on_the_day_asked
from annie.worker.promises.frames import may_undertake
from annie.worker.promises.markers import BY_THEN
from annie.worker.promises.requests import Request
from annie.worker.promises.stems import stems
from annie.worker.promises.talk import Talk

BRIEF = 40
"""The characters in a turn that leaves the subject as it was: "Which one?"."""


def request_before(talk: Talk, reach: int, orders: bool) -> Request | None:
    """The latest that someone else made, and that the speaker has not answered since."""
    for age, turn in enumerate(talk.earlier(reach)):
        is_own = talk.is_same_voice(turn)
        if is_own is None:
            is_own = age > 0 or not requests.opens_with_assent(talk.turn.text)
        if is_own and (len(turn.text) > BRIEF or may_undertake(turn.text)):
            return None
        if not is_own and requests.is_firm(turn.text) and not requests.may_ask(turn.text):
            return None  # Someone else has taken it on.
        may_ask = not is_own and (requests.may_ask(turn.text) or (orders and age == 0))
        if may_ask and (request := requests.request_in(talk.speech(turn))):
            return request
    return None


def answers(act: Act, request: Request) -> bool:
    asked = request.act
    is_same = act.verb == asked.verb or set(stems(act.words.text)) & set(stems(asked.words.text))
    is_anaphoric = not act.things and (act.is_errand or act.stand_in is not None)
    signs = (is_anaphoric, requests.opens_with_assent(act.speech.turn.text))
    return bool(act.is_pro_verb or is_same) or (all(signs) if request.is_order else any(signs))


def when_added(talk: Talk, request: Request) -> When | None:
    """The asker may add the day later, or give it as a reason: "it closes on Friday"."""
    asked = request.act
    for turn in talk.earlier(4):
        if turn is asked.speech.turn:
            after = (when for when in asked.speech.whens if when.start > asked.words.end_char)
            return next((when for when in after if when.names_day), None)
        said_at = turn.said_at.astimezone(talk.scene.settings.zone)
        if len(turn.text) <= BRIEF and (when := find_when(turn.text, said_at)):
            return when
    return None


def when_meant(talk: Talk, act: Act, when: When | None) -> When | None:
    """`when`, on the day that "by then" or a bare "at four" points back to."""
    if when.names_day if when else not BY_THEN.search(act.words.text):
        return when
    turns = talk.earlier(1) if when else [talk.turn, *talk.earlier(2)]
    days = (one for turn in turns for one in talk.speech(turn).whens if one.names_day)
    is_on_the_clock = when is None or act.speech.turn.text[when.start :].lower().startswith("at ")
    return on_the_day_asked(act.speech, when, next(days, None)) if is_on_the_clock else when
