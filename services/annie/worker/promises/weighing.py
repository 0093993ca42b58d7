"""How sure it is that some words are a promise: each sign for or against adds its weight."""

from datetime import timedelta

from annie.core.dates import When
from annie.worker.phrasing import wordset
from annie.worker.promises import markers
from annie.worker.promises.acts import Act
from annie.worker.promises.frames import Undertaking
from annie.worker.promises.lexicon import DISCOURSE, QUICK, UNWILLED
from annie.worker.promises.requests import FIRM

_SOON = timedelta(minutes=20)
_NO_DEBTS = wordset("apology life explanation")


def is_deed(act: Act) -> bool:
    """Not negated, no figure of speech, and something that one can set out to do."""
    first, text = act.words[0], act.words.text
    if act.implied == "owe":
        is_named = bool(act.things) or any(token.like_num for token in act.words[1:])
        return is_named and not any(thing.lower_ in _NO_DEBTS for thing in act.things)
    if act.implied:
        return True
    if act.verb in ("not", "never", "no") or markers.IDIOM.match(text):
        return False
    if act.verb == "be":
        return markers.ATTENDS.match(text) is not None
    if act.verb in UNWILLED:
        # "See to it", and "think it over and ring you".
        return act.is_pro_verb or (act.is_errand and (act.verb == "see" or " and " in text))
    if act.is_errand or act.is_pro_verb:
        return True
    # "Get paid" and "look silly" befall one.
    is_linking = act.verb in ("get", "look", "go") and not act.things
    befalls = is_linking and any(token.tag_ in ("VBN", "JJ") for token in act.words[1:2])
    return first.pos_ in ("VERB", "AUX", "NOUN", "PROPN") and not befalls


def is_asserted(undertaking: Undertaking) -> bool:
    """Not asked, quoted or reported."""
    act, lead = undertaking.act, undertaking.act.lead
    may_ask = undertaking.frame.is_offer or act.words.text.endswith(("ok", "okay"))
    is_question = act.tail.lstrip().startswith("?") and not may_ask
    is_quoted = lead.count('"') % 2 == 1 or lead.rfind("“") > lead.rfind("”")
    last_words = " ".join(lead.split()[-5:])
    reporter = markers.REPORTING.search(last_words)
    is_reported = reporter and "so" not in last_words[reporter.end() :].split()
    return not (is_question or is_quoted or is_reported)


def weigh_undertaking(undertaking: Undertaking, when: When | None, was_asked: bool) -> float:
    act = undertaking.act
    own = act.speech.doc[act.opening.i : act.words.end].text
    # Only the clause before this one bears on it; of what follows, only what follows at once.
    before, after = ",".join(act.lead.split(",")[-2:]), act.tail.lstrip(", ")
    around = f"{before} {own} {act.afterword}"
    is_loose = not (was_asked or when)
    is_pledged = markers.PLEDGE.search(around)
    is_conditional = markers.CONDITION.search(before) or markers.CONDITION.match(after)
    return _weigh_act(act, when) + _total(
        (undertaking.frame.firmness, True),
        (0.35, is_pledged),
        (0.15, markers.ASSURANCE.search(around)),
        (0.15, was_asked),
        (0.1, undertaking.who),
        (-0.35, markers.HEDGE.search(f"{before} {own}") or markers.HEDGE.match(after)),
        (-0.1, markers.MILD_HEDGE.search(f"{before[-12:]} {own}")),
        (-0.3, is_conditional and not (is_pledged and when)),
        (-0.3, markers.HABIT.search(f"{before} {own}") or markers.EVERY.search(before)),
        (-0.25, act.is_own_affair and not was_asked),
        (-0.2, act.verb == "be" and not (act.things and when)),
        (-0.2, not when and own.lower().split()[1:2] == ["just"]),
        (-0.2, is_loose and act.is_bare),
        (-0.15, is_loose and act.verb in QUICK and not (act.has_recipient or _is_deferred(act))),
    )


def weigh_acceptance(firmness: float, asked: Act, when: When | None) -> float:
    is_for_asker = any(token.lower_ in ("me", "us", "my") for token in asked.words)
    return _weigh_act(asked, when, is_firm=firmness >= FIRM) + _total(
        (firmness, True), (0.1, asked.is_errand and (is_for_asker or asked.things))
    )


def _weigh_act(act: Act, when: When | None, is_firm: bool = False) -> float:
    text, said_at = act.words.text, act.speech.said_at
    is_soon = when is not None and not when.names_day and when.at - said_at < _SOON
    is_dated = when is not None and not is_soon
    is_deferred = not is_dated and _is_deferred(act)
    is_for_now = not (is_dated or is_deferred)
    says_now = markers.AT_ONCE.search(f"{act.lead[-25:]} {text} {act.tail[:12]}")
    is_today = when is None or (when.all_day and when.at.date() == said_at.date())
    return _total(
        (0.25, is_dated),
        (0.15, is_deferred),
        (0.15, act.is_errand or (markers.MAKES_FOR_YOU.match(text) and not act.is_handling)),
        (0.1, act.has_recipient and (act.is_errand or not is_for_now)),
        (-0.35, is_soon or (is_for_now and says_now)),
        (-0.5, not is_dated and markers.SOCIABLE.match(text)),
        (-0.3, is_for_now and act.is_at_hand),
        (-0.25, is_for_now and act.is_handling and not is_firm),
        (-0.25, is_today and (act.verb in DISCOURSE or markers.WALKS_THROUGH.match(text))),
    )


def _is_deferred(act: Act) -> bool:
    return bool(markers.LATER.search(f"{act.lead[-40:]} {act.words.text} {act.tail[:30]}"))


def _total(*signs: tuple[float, object]) -> float:
    return sum(weight for weight, holds in signs if holds)
