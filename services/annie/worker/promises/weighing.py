"""How sure it is that some words are a promise: each sign for or against adds its weight."""

from datetime import timedelta

from annie.core.dates import When
from annie.core.wire.findings import BELIEVED
from annie.worker.promises.acts import Act
from annie.worker.promises.frames import Undertaking
from annie.worker.promises.lexicon import DISCOURSE, UNWILLED, spoken

_SOON = timedelta(minutes=20)

_IDIOM = spoken(
    r"tell (?:you|ya) (?:what|this|something|one thing|why|how|a secret|the truth|though|frankly)"
    r"|let (?:you|him|her|them|it|that|\w+) (?:go|get|be|off|slide|pass|have|do|decide|take|speak)"
    r"|leave (?:you|it|that|this) (?:to|at|there|alone|in peace|be)|give (?:you|him|her|them) that\b(?! \w)"
    r"|give (?:it|that|this) a (?:miss|rest|go|try|shot)|take (?:that|it|this) as|take your word"
    r"|(?:catch|talk to|speak to|chat to|chat with) (?:you|ya)(?: guys| all)?(?= later| soon| then|\W*$| tomorrow| next| on| at| in)"
    r"|(?:keep|bear) (?:\w+ )?in mind|(?:keep|cross) (?:my |our )?fingers|eat my|cross that bridge"
    r"|call it (?:a|an|quits|even)|drink to|pass(?=\W*$| on (?:that|this|the))|have you know|play it by"
    r"|make (?:do|it up as|it (?:quick|short|brief))|keep (?:it|this) (?:short|brief|quick|simple)"
    r"|get (?:over|by|used to|there|going|fired|killed|sick|fat|old|bored|tired|late|in trouble|a cold)"
    r"|do (?:my best|better|anything|what i can|no such)|sleep on|give up|take (?:my|a) chances?"
    r"|show (?:him|her|them)(?=\W*$)|go (?:mad|crazy|insane|nuts|broke|first|next|with (?:the|that))"
    r"|(?:come|get) (?:back )?to (?:that|this)|hand (?:it )?(?:over|back) to|put it (?:this|that) way"
    r"|(?:share|stop sharing) (?:my|the) screen|have (?:an?|one|the|some|two) (?!\w* ?(?:look|word|chat|go))"
    r"\w+(?: \w+)?(?=\W*$| please| now| with)|buy (?:that|it)(?= argument|\W*$)|grant you|second that|pay for (?:this|that)(?= tomorrow| later)"
)  # fmt: skip
_HEDGE = spoken(
    r"maybe|perhaps|probably|possibly|might|hopefully|i (?:guess|suppose|hope|doubt|wish|wonder)"
    r"|(?:don't|not) (?:think|know|sure)|some ?day|one (?:day|of these days)|some ?time(?! (?:this|next|on|to))"
    r"|eventually|at some point|no promises|can't promise|who knows|in theory|next life|or something"
)  # fmt: skip
_MILD_HEDGE = spoken(r"i think|i reckon|try|aim to|my best")
_CONDITION = spoken(
    r"(?:if|unless|provided|as long as|in case|suppose|imagine|otherwise|or else)"
    r"(?! (?:you (?:like|want|wish|need|prefer)|you'd like|(?:that|it)(?:'s| is)? (?:ok|okay|all ?right"
    r"|fine|helps|works|suits|easier)|not|so)\b)"
)  # fmt: skip
_HABIT = spoken(r"always|usually|often|sometimes|normally|typically|generally|whenever|forever")
_NOT_A_DOING = spoken(r"have (?:to|got|been|had|\w+ed|gone|done|left)")
_EVERY = spoken(r"every|each|most")
_WALKS_THROUGH = spoken(
    r"(?:walk|take|talk|run) (?:you|us|everyone)(?: all)? through|talk about|go over"
)
_AT_ONCE = spoken(
    r"now|right away|straight away|right back|real quick|quickly|hang on|hold on|wait"
    r"|(?:one|a|two) (?:sec|secs|second|moment|minute|minutes|mo|tick|bit)|here|then we"
)
_LATER = spoken(
    r"later|afterwards|asap|soon|shortly|next time|(?:when|once|after|before) (?:i|we|it|they|s?he|you)"
    r"|after (?:the|this|my|our)|on (?:the|my) way|offline"
)  # fmt: skip
_PLEDGE = spoken(r"(?<!n't )(?<!not )promise|my word|without fail|pakka")
_ASSURANCE = spoken(r"for sure|definitely|don't worry|make sure|swear(?=\W*$)")
_REPORTED = spoken(
    r"(?<!i )(?<!we )(?<!i just )(?:said|says|saying|told \w+|tells \w+|goes|wrote|writes|texted|asks"
    r"|thinks|thought|claims|sings|expects|assumes)|(?:was|were|s?he's|they're) (?:all )?like"
    r"|(?:you|to|just|they|people) (?:say|think)"
)  # fmt: skip
_FOR_YOU = spoken(r"(?!show|tell|ask|read|give)\w+ you (?:an?|the|some|my)")
_PRESENT = spoken(r"be (?:there|over|round|at (?:your|the)|with you|in touch|home|back)")


def weigh_undertaking(undertaking: Undertaking, when: When | None, was_asked: bool) -> float:
    act, speech = undertaking.act, undertaking.act.speech
    lead, tail = speech.lead(act.opening).text, speech.tail(act.words).text
    own = speech.doc[act.opening.i : act.words.end].text
    if _is_not_asserted(act, lead, tail) or _is_no_deed(act, when):
        return 0
    # Only the clause before this one bears on it, and a condition only if it follows at once.
    near = ",".join(lead.split(",")[-2:])
    is_conditional = _CONDITION.search(near) or _CONDITION.match(tail.lstrip(", "))
    is_hedged = _HEDGE.search(f"{near} {own}") or _HEDGE.match(tail.lstrip(", "))
    is_passing = (act.verb == "be" and not act.things) or own.lower().split()[1:2] == ["just"]
    signs = (
        (undertaking.frame.firmness, True),
        (0.15, was_asked),
        (0.35, _PLEDGE.search(f"{near} {own} {tail[:20]}")),
        (0.15, _ASSURANCE.search(f"{near} {own} {tail[:20]}")),
        (0.1, undertaking.who),
        (-0.35, is_hedged),
        (-0.1, _MILD_HEDGE.search(f"{lead[-12:]} {own}")),
        (-0.3, is_conditional),
        (-0.3, _HABIT.search(f"{near} {own}") or _EVERY.search(near)),
        (-0.2, is_passing and (act.verb == "be" or not when)),
        (-0.25, act.is_own_affair and not was_asked),
        (-0.2, _is_unspecific(act) and not (was_asked or when)),
    )
    return sum(weight for weight, holds in signs if holds) + _weigh_act(act, when, near, tail)


def weigh_acceptance(firmness: float, asked: Act, when: When | None) -> float:
    if _is_no_deed(asked, when):
        return 0
    lead, tail = asked.speech.lead(asked.opening).text, asked.speech.tail(asked.words).text
    is_for_asker = any(token.lower_ in ("me", "us", "my") for token in asked.words)
    weight = firmness + _weigh_act(asked, when, lead, tail, is_firm=firmness >= BELIEVED)
    return weight + 0.1 * (asked.is_errand and (is_for_asker or bool(asked.things)))


def _weigh_act(act: Act, when: When | None, lead: str, tail: str, is_firm: bool = False) -> float:
    is_soon = when is not None and not when.names_day and when.at - act.speech.said_at < _SOON
    is_dated = when is not None and not is_soon
    is_deferred = not is_dated and bool(_LATER.search(f"{lead[-40:]} {act.words.text} {tail[:30]}"))
    is_today = when is None or when.at.date() == act.speech.said_at.date()
    is_for_now = not (is_dated or is_deferred)
    signs = (
        (0.25, is_dated),
        (0.15, is_deferred),
        (0.15, act.is_errand or (_FOR_YOU.match(act.words.text) and not act.is_handling)),
        (0.1, act.has_recipient and (act.is_errand or not is_for_now)),
        (-0.35, is_soon or (is_for_now and _AT_ONCE.search(f"{lead[-25:]} {act.words.text} {tail[:12]}"))),
        (-0.3, is_for_now and act.is_at_hand and act.verb != "owe"),
        (-0.25, is_for_now and act.is_handling and not is_firm),
        (-0.25, is_today and (act.verb in DISCOURSE or _WALKS_THROUGH.match(act.words.text))),
    )  # fmt: skip
    return sum(weight for weight, holds in signs if holds)


def _is_not_asserted(act: Act, lead: str, tail: str) -> bool:
    """Asked, quoted or reported."""
    is_question = tail.strip().startswith("?") and not act.words.text.endswith(("ok", "okay"))
    is_quoted = lead.count('"') % 2 == 1 or lead.rfind("“") > lead.rfind("”")
    last_words = " ".join(lead.split()[-5:])
    reporter = _REPORTED.search(last_words)
    is_reported = reporter and " so " not in f" {last_words[reporter.end() :]} "
    return is_question or is_quoted or bool(is_reported)


def _is_no_deed(act: Act, when: When | None) -> bool:
    """Negated, a figure of speech, or nothing that one can set out to do."""
    text = act.words.text
    if act.implied:
        is_thanks = (
            act.verb == "owe" and not act.things and not any(t.like_num for t in act.words[1:])
        )
        return is_thanks or any(t.lower_ in ("apology", "life", "explanation") for t in act.things)
    if act.verb in ("not", "never", "no") or _IDIOM.match(text) or _NOT_A_DOING.match(text):
        return True
    if act.verb == "be":
        return not (when and _PRESENT.match(text))
    first = act.words[0]
    if act.verb in ("get", "look", "go") and act.words[1:2] and not act.things:
        # "Get paid" and "look silly" befall one.
        if act.words[1].tag_ in ("VBN", "JJ") and not act.is_errand:
            return True
    is_verb = first.pos_ in ("VERB", "AUX", "NOUN", "PROPN") or act.is_errand
    return not is_verb or (act.verb in UNWILLED and not (act.is_pro_verb or act.is_errand))


def _is_unspecific(act: Act) -> bool:
    """Broken off, or with no object at all: "I'll check"."""
    return act.lacks_object or not (act.things or act.stand_in is not None or act.has_recipient)
