"""Who promised whom."""

from dataclasses import dataclass, replace
from itertools import takewhile

from spacy.tokens import Span, Token

from annie.core.wire.findings import Direction
from annie.core.wire.segments import Segment
from annie.core.words import fold, folded_words
from annie.worker.phrasing import wordset
from annie.worker.promises.acts import Act
from annie.worker.promises.frames import Undertaking
from annie.worker.promises.lexicon import FILLERS, KIN
from annie.worker.promises.speech import is_person
from annie.worker.promises.talk import Talk, same_name
from annie.worker.promises.wording import Person, Voices

_LONGEST_NAME = 200
_NOT_BEFORE_A_RECIPIENT = wordset("with from at in on up your about")


@dataclass(frozen=True)
class Parties:
    direction: Direction
    promiser: str | None = None
    promisee: str | None = None

    def voices(self, is_promisers_turn: bool) -> Voices:
        promiser = Person(self.promiser, self.direction == "by_owner", is_promiser=True)
        promisee = Person(self.promisee, self.direction == "to_owner")
        return Voices(promiser, promisee) if is_promisers_turn else Voices(promisee, promiser)


def parties_to_undertaking(talk: Talk, undertaking: Undertaking, asker: Segment | None) -> Parties:
    who = undertaking.who[:_LONGEST_NAME]
    name = who if " " in who else who.title()
    if undertaking.frame.is_hearsay:
        return Parties("to_owner", name)
    parties = parties_to(talk, undertaking.act, asker)
    if who.lower() in ("", "you", "him", "her", "them"):
        return parties
    if parties.direction == "by_owner":
        return replace(parties, promisee=_in_full(talk, name))
    return (
        parties if _is_the_owner(talk, name) else Parties("between_others", parties.promiser, name)
    )


def parties_to(talk: Talk, act: Act, asker: Segment | None) -> Parties:
    scene = talk.scene
    called = _called(talk, act) if act.speech.turn is talk.turn else None
    if scene.is_owners(talk.turn):
        promisee = scene.speaker_of(asker) or called if asker else _hearer(talk, act, called)
        return Parties("by_owner", promisee=promisee)
    promiser = scene.speaker_of(talk.turn)
    if (called and _is_the_owner(talk, called)) or (asker and scene.is_owners(asker)):
        return Parties("to_owner", promiser)
    if called and not (called.lower() in KIN and _may_be_owners_title(talk, act)):
        return Parties("between_others", promiser, _in_full(talk, called))
    if asker:
        return Parties("between_others", promiser, scene.speaker_of(asker))
    return Parties("to_owner" if _is_with_owner(talk, act) else "between_others", promiser)


def _may_be_owners_title(talk: Talk, act: Act) -> bool:
    """With a third person there, "Mum" is as likely to be them."""
    voices = {talk.scene.speaker_of(one) for one in [talk.turn, *talk.earlier(), *talk.later(3)]}
    answers_owner = act.has_recipient and any(map(talk.scene.is_owners, talk.earlier(1)))
    return answers_owner or len(voices - {None}) < 2


def _is_with_owner(talk: Talk, act: Act) -> bool:
    if any(map(talk.scene.is_owners, talk.earlier() + talk.later(3))):
        return True
    # Live, the owner's answer has not come yet. But a lone voice has nobody else to call "you".
    is_alone = all(talk.is_same_voice(one) is not False for one in talk.earlier() + talk.later(3))
    says_you = any(
        t.lower_ in ("you", "your") for t in act.speech.doc[act.opening.i : act.words.end]
    )
    return is_alone and says_you


def _is_the_owner(talk: Talk, name: str) -> bool:
    """By the first letters, as names are shortened."""
    return fold(name)[:3] in {word[:3] for word in folded_words(talk.scene.settings.owner)}


def _hearer(talk: Talk, act: Act, called: str | None) -> str | None:
    """Whom the owner addresses, or names as the recipient, or was last speaking with."""
    if called and called.lower() not in KIN:
        return _in_full(talk, called)
    named = next(filter(_is_recipient, act.words[1:5]), None)
    if named is None or any(token.lower_ == "you" for token in act.words):
        return next(iter(talk.names()), called)
    rest = act.speech.doc[named.i + 1 : act.words.end][:2]
    surname = takewhile(lambda t: t.is_title and t.i not in act.speech.timed, rest)
    return _in_full(talk, " ".join(token.text for token in (named, *surname)).title())


def _is_recipient(token: Token) -> bool:
    is_possessive = token.i + 1 < len(token.doc) and token.nbor().tag_ == "POS"
    is_governed = token.nbor(-1).lower_ in _NOT_BEFORE_A_RECIPIENT
    return is_person(token) and _is_name(token) and not (is_possessive or is_governed)


def _in_full(talk: Talk, name: str) -> str:
    return next((full for full in talk.names() if same_name(full, name)), name[:_LONGEST_NAME])


def _called(talk: Talk, act: Act) -> str | None:
    """A name said in address: alone at the start of the sentence, or alone after the clause."""
    speech = act.speech
    known = {
        word for name in (talk.scene.settings.owner, *talk.names()) for word in folded_words(name)
    }
    known -= {"you", "the", "will"}
    opening = speech.doc[speech.sentence_of(act.opening).start : act.opening.i][:8]
    commas = (opening[: token.i - opening.start] for token in opening if token.text == ",")
    edges: list[Span] = [*commas, opening, speech.tail(act.words)]
    for edge in edges:
        said = [
            token
            for token in edge
            if token.is_alpha
            and token.lower_ not in FILLERS | {"and", "sorry"}
            and token.i not in speech.timed
        ]
        if len(said) == 1 and (fold(said[0].text) in known or _is_name(said[0])):
            return said[0].text.title()[:_LONGEST_NAME]
    return None


def _is_name(token: Token) -> bool:
    return token.lower_ in KIN or (token.pos_ == "PROPN" and not token.is_upper)
