"""The entities that a sentence speaks of."""

from collections.abc import Iterator, Sequence

from annie.core.wire.findings import Claim, Mention, Thing
from annie.worker.facts.cast import Cast
from annie.worker.facts.lexicon import CALLED_IN, ROLES, TIME_WORDS, VENUES
from annie.worker.facts.phrase import Phrase
from annie.worker.facts.referents import Referent, recall, refer, type_of
from annie.worker.facts.sentences import Sentence


def mentions_in(
    cast: Cast, sentence: Sentence, phrases: Sequence[Phrase], claims: Sequence[Claim]
) -> Iterator[Mention]:
    """A name's part in a claim says more about its type than anything else."""
    claimed = {
        thing.name: thing for claim in claims for thing in (claim.subject, claim.object) if thing
    }
    seen: set[Thing] = set()
    for index, found in (*_named(cast, sentence, claimed), *_unnamed(cast, sentence, phrases)):
        is_namesake = found.thing == cast.owner and not cast.may_speak_of_owner(sentence.turn)
        if found.thing not in seen and not is_namesake:
            seen.add(found.thing)
            yield Mention(
                segment=sentence.turn.id,
                quote=sentence.quote(index),
                rests_on=list(found.rests_on),
                thing=found.thing,
            )


def _named(
    cast: Cast, sentence: Sentence, claimed: dict[str, Thing]
) -> Iterator[tuple[int, Referent]]:
    for index, name in sentence.names.items():
        if name.text in claimed:
            yield index, Referent(claimed[name.text])
        elif name.type:
            yield index, Referent(cast.named(name.text, name.type))


def _unnamed(
    cast: Cast, sentence: Sentence, phrases: Sequence[Phrase]
) -> Iterator[tuple[int, Referent]]:
    """Only someone or something in particular, who is likely to come up again."""
    for phrase in phrases:
        if phrase.name or phrase.is_plural or _is_being_named(sentence, phrase):
            continue
        found = None
        if phrase.head in VENUES and _is_sought(sentence, phrase):
            found = recall(cast, sentence, phrase.end, frozenset([phrase.head]))
        elif _is_particular(phrase):
            found = refer(cast, sentence, phrase, type_of(phrase) or "topic")
        if found and found.sure:
            yield phrase.start, found


def _is_particular(phrase: Phrase) -> bool:
    if phrase.head in ROLES:
        return phrase.owner is not None and phrase.owner.pronoun in ("i", "we")
    if phrase.head in CALLED_IN:
        return not phrase.modifiers and (phrase.determiner == "the" or phrase.owner is not None)
    return phrase.head in VENUES and phrase.determiner in ("the", "that") and bool(phrase.modifiers)


def _is_sought(sentence: Sentence, phrase: Phrase) -> bool:
    """As in "a restaurant for tonight"."""
    is_timed = sentence.word(phrase.end) == "for" and sentence.word(phrase.end + 1) in TIME_WORDS
    return is_timed or sentence.at(phrase.start - 1).lemma in ("book", "reserve")


def _is_being_named(sentence: Sentence, phrase: Phrase) -> bool:
    """In "Ines is my wife" and "my wife is Ines", nobody lacks a name."""
    follows = sentence.word(phrase.start - 1) in ("is", "'s", ",", "not", "(", "longer")
    index = sentence.past(phrase.end, "is called", "is named", "is", ",")
    return (follows and bool(sentence.names)) or index in sentence.names
