"""Something to be done, as one clause words it."""

import re
from dataclasses import dataclass
from functools import cached_property

from spacy.tokens import Span, Token

from annie.core.dates import When
from annie.worker.promises.lexicon import (
    AT_HAND,
    CONSUMING,
    CREATING,
    ERRANDS,
    ERRANDS_IN_PARTS,
    FILLERS,
    HANDLING,
    KIN,
    LIVING,
    PEOPLE,
    RIDES,
    VAGUE,
    wordset,
)
from annie.worker.promises.speech import Speech, only_fillers

_STAND_INS = wordset("it them that this those these one")
_LIGHT_NOUNS = re.compile(
    r"(?:give \S+(?: \S+)? an? (?:\w+ )?(?:call|ring|buzz|bell|lift|ride|hand|update|answer|quote)"
    r"|make (?:an?|the) (?:\w+ )?(?:reservation|booking|appointment|payment|transfer|call|list)"
    r"|(?:take|have) an? (?:\w+ )?(?:look|word)|(?:drop|shoot) \S+ an? (?:line|note|e?mail|text)"
    r"|get (?:\S+ ){1,5}(?:to|over to|across to) (?:you|him|her|them|me|us)\b|get (?:you|me|us) "
    r"|(?:get|have) (?:\S+ ){1,5}(?:ready|done|\w+ed|sent|made|back|over|up|(?:to|with|for) you)\b)",
    re.IGNORECASE,
)
_TRANSITIVE = wordset("send give bring share forward return sign submit book print finish fix")
_DEADLINE = re.compile(r"(?:by|before|no later|until|till|within)\b", re.IGNORECASE)
_ABOUT_A_DAY = wordset("for about from of since the")


@dataclass(frozen=True)
class Act:
    speech: Speech
    opening: Token
    """The first word of "I'll" or "could you"."""
    words: Span
    """From the verb on."""
    implied: str = ""
    """The verb, where none was said: "you'll have it" is an undertaking to send it."""

    @cached_property
    def verb(self) -> str:
        first = self.words[0]
        is_inflected = first.lower_.endswith("ing") and first.lower_ not in ERRANDS
        return self.implied or (first.lemma_.lower() if is_inflected else first.lower_)

    @cached_property
    def verbs(self) -> list[Token]:
        """With those joined to it: "come and fix it"."""
        joined = [
            token
            for token in self.words[1:]
            if token.nbor(-1).lower_ in ("and", "then", "to")
            and (token.pos_ == "VERB" or (token.lower_ in ERRANDS and token.tag_ != "NNS"))
        ]
        return [*self.words[: not self.implied], *joined]

    @cached_property
    def is_errand(self) -> bool:
        for verb in self.verbs:
            lemma = self.verb if verb == self.words[0] else verb.lower_
            rest = self.speech.doc[verb.i + 1 : min(verb.i + 6, self.words.end)]
            if lemma in ERRANDS or any(f"{lemma}_{t.lower_}" in ERRANDS_IN_PARTS for t in rest):
                return True
        doc = self.speech.doc
        rests = (doc[verb.i : self.words.end].text for verb in self.verbs)
        return bool(self.implied) or any(map(_LIGHT_NOUNS.match, rests))

    @cached_property
    def things(self) -> list[Token]:
        """The nouns that say what it is about."""
        return [
            token
            for token in self.words
            if token.pos_ in ("NOUN", "PROPN")
            and token not in self.verbs
            and token.i not in self.speech.timed
            and token.lower_ not in VAGUE
            and token.lower_ not in FILLERS
        ]

    @cached_property
    def stand_in(self) -> Token | None:
        """The "it" that stands for something said before."""
        for token in self.words:
            if token in self.things and not is_person(token):
                return None
            follower = self.speech.doc[token.i + 1 : min(token.i + 2, self.words.end)]
            is_determiner = token.lower_ not in ("it", "them") and any(
                t.pos_ in ("NOUN", "ADJ", "PROPN", "NUM") and t.i not in self.speech.timed
                for t in follower
            )
            is_modified = (
                token.lower_ == "one" and token.i and token.nbor(-1).pos_ in ("DET", "ADJ")
            )
            if token.lower_ in _STAND_INS and not (is_determiner or is_modified):
                return None if token.i in self.speech.timed else token
        return None

    @property
    def is_pro_verb(self) -> bool:
        """ "Do it" and "take care of that" say nothing of their own."""
        does = self.verb in CREATING or re.match(
            r"take care|see to|get (?:on|to|\w+ done|\w+ sorted)|deal with", self.words.text.lower()
        )
        return bool(does) and not self.things

    @property
    def lacks_object(self) -> bool:
        """Its object was said before it, or never: "the numbers I'll give you tomorrow"."""
        lemmas = {self.verb, *(verb.lower_ for verb in self.verbs[1:])}
        needs_one = bool(lemmas & _TRANSITIVE) and self.verb not in ("deliver", "owe")
        has_one = any(not is_person(thing) for thing in self.things) or any(
            token.like_num or token.tag_ in ("DT", "WP") or token.lower_.endswith("thing")
            for token in self.words
            if token.i not in self.speech.timed
        )
        return needs_one and not has_one and self.stand_in is None

    @property
    def is_own_affair(self) -> bool:
        """Eating, sleeping and getting about are owed to nobody."""
        nouns = {thing.lemma_.lower() for thing in self.things}
        after = self.words[1].lower_ if len(self.words) > 1 else ""
        has_object = bool(nouns) and (
            after == "on" or self.words[1].pos_ not in ("ADP", "ADV", "PART")
        )
        if (
            self.has_recipient
            or (self.is_errand and (nouns or self.verb not in LIVING))
            or any(verb.lower_ not in LIVING | CONSUMING for verb in self.verbs[1:])
        ):
            return False
        return (
            self.verb in CONSUMING
            or (self.verb in LIVING and not has_object)
            or (self.verb in ("take", "get") and bool(nouns & RIDES))
            or (self.verb == "get" and after in ("my", "a", "an"))
        )

    @property
    def is_at_hand(self) -> bool:
        return any(thing.lemma_.lower() in AT_HAND for thing in self.things[:1])

    @property
    def has_recipient(self) -> bool:
        return any(t.lower_ in ("you", "your", "u", "ya") or is_person(t) for t in self.words[1:])

    @property
    def is_handling(self) -> bool:
        return self.verb in HANDLING and not self.is_errand

    @cached_property
    def when(self) -> When | None:
        """Its deadline: in the clause, or set before it, or added as an afterthought."""
        speech, text = self.speech, self.speech.turn.text
        start, end = self.opening.idx, self.words.end_char
        near = [w for w in speech.whens if start - 80 < w.end and w.start < end + 60]
        inside = [w for w in near if start <= w.start < end]
        inside.sort(key=lambda w: not _DEADLINE.match(text, w.start))
        acting = [w for w in inside if not self._only_dates_a_thing(w)]
        fronted = [w for w in near if w.end <= start and self._nothing_between(w.end, start)]
        added = [w for w in near if w.start >= end and self._is_afterthought(w)]
        return next(iter([*acting, *fronted[::-1], *added, *inside]), None)

    def _only_dates_a_thing(self, when: When) -> bool:
        """ "A table for Saturday" and "Monday's minutes" are no deadline, if there is another."""
        text = self.speech.turn.text
        words = text[max(0, when.start - 12) : when.start].lower().split()[-1:]
        words.append(text[when.start : when.end].lower().split()[0])
        is_possessive = text[when.end : when.end + 2] in ("'s", "’s")
        return is_possessive or words[0] in _ABOUT_A_DAY or words[-1] == "for"

    def _nothing_between(self, start: int, end: int) -> bool:
        between = self.speech.doc.char_span(start, end, alignment_mode="contract")
        if not between:
            return True
        is_one_clause = not any(t.pos_ in ("VERB", "AUX") or t.text in ".?!" for t in between)
        return (is_one_clause and len(between) < 7) or (only_fillers(between) and len(between) < 4)

    def _is_afterthought(self, when: When) -> bool:
        following = self.speech.token_at(when.end)
        is_last = following is None or following.is_punct or following.lower_ in FILLERS | {"at"}
        between = self.speech.doc.char_span(
            self.words.end_char, when.start, alignment_mode="contract"
        )
        if not between or only_fillers(between):
            return is_last
        opens = next((t.lower_ for t in between if not t.is_punct), "")
        # "When I get home tonight" dates the act; "because he leaves tonight" does not.
        return opens in ("when", "once", "as", "after") and not any(
            t.text in ".?!" for t in between
        )


def is_person(token: Token) -> bool:
    word = token.lower_
    if word in KIN or token.lemma_.lower() in PEOPLE:
        return True
    is_capitalised = token.is_title and token.i > 0 and token.nbor(-1).pos_ != "DET"
    is_name = token.ent_type_ == "PERSON" or (token.pos_ == "PROPN" and is_capitalised)
    return is_name and token.ent_type_ not in ("DATE", "TIME") and token.dep_ != "compound"
