"""Something to be done, as one clause words it."""

from dataclasses import dataclass
from functools import cached_property

from spacy.tokens import Span, Token

from annie.core.dates import When
from annie.worker.phrasing import spoken, wordset
from annie.worker.promises import lexicon
from annie.worker.promises.deadlines import when_of
from annie.worker.promises.lexicon import CONSUMING, ERRANDS, LIVING
from annie.worker.promises.speech import Speech, is_person

_STAND_INS = wordset("it them that this those these one something")
_EMBEDS = wordset("if whether what how why")
_TRANSITIVE = wordset("send give bring share forward return sign submit book print finish fix")
_PRO_VERB = spoken(r"do|handle|sort|manage|take care|see to|deal with|get (?:on|to|\w+ done)")
_ERRAND_IN_A_NOUN = spoken(
    r"give \S+(?: \S+)? an? (?:\w+ )?(?:call|ring|buzz|bell|lift|ride|hand|update|answer|quote)",
    r"make (?:an?|the) (?:\w+ )?(?:reservation|booking|appointment|payment|transfer|call|list)",
    r"(?:take|have) an? (?:\w+ )?(?:look|word)|shoot \S+ an? (?:line|note|e?mail|text)",
    r"get (?:you|me|us)(?= (?!some|another)\w)|get (?:\S+ ){1,5}to (?:you|him|her|them|me|us)",
    r"(?:get|have) (?:\S+ ){1,5}(?:ready|done|\w+ed|sent|made|back|over|up|(?:to|with|for) you)",
    r"(?:get|have) (?:\S+ ){1,3}(?:going|working|running)",
)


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
    def lead(self) -> str:
        return self.speech.lead(self.opening).text

    @cached_property
    def tail(self) -> str:
        return self.speech.tail(self.words).text

    @property
    def afterword(self) -> str:
        """The next few words, though they be a sentence of their own."""
        return self.speech.doc[self.words.end : self.words.end + 6].text

    @cached_property
    def when(self) -> When | None:
        return when_of(self.speech, self.speech.doc[self.opening.i : self.words.end])

    @cached_property
    def verb(self) -> str:
        first = self.words[0]
        is_inflected = first.lower_ not in ERRANDS and (
            first.lower_.endswith("ing") or first.tag_ == "VBN"
        )
        return self.implied or (first.lemma_.lower() if is_inflected else first.lower_)

    @cached_property
    def verbs(self) -> dict[Token, str]:
        """With those joined to it: "come and fix it"."""
        joined = {
            token: token.lower_
            for token in self.words[1:]
            if token.nbor(-1).lower_ in ("and", "then", "to")
            and (token.pos_ == "VERB" or token.lower_ in ERRANDS)
        }
        return joined if self.implied else {self.words[0]: self.verb, **joined}

    @cached_property
    def things(self) -> list[Token]:
        """The nouns that say what it is about."""
        return [t for t in self.words if self.speech.is_telling(t) and t not in self.verbs]

    @cached_property
    def stand_in(self) -> Token | None:
        """The "it" that stands for something said before."""
        for token in self.words:
            is_thing = token in self.things and not is_person(token)
            is_part = self.speech.doc[token.i + 1 : token.i + 2].text == "of"  # "A copy of it".
            if (is_thing and not is_part) or token.lower_ in _EMBEDS:
                return None
            if token.lower_ in _STAND_INS and self._stands_alone(token):
                return token
        return None

    @cached_property
    def is_errand(self) -> bool:
        for token, verb in self.verbs.items():
            rest = self.speech.doc[token.i : self.words.end]
            in_parts = (f"{verb}_{part.lower_}" in lexicon.ERRANDS_IN_PARTS for part in rest[1:6])
            if verb in ERRANDS or any(in_parts) or _ERRAND_IN_A_NOUN.match(rest.text):
                return True
        return bool(self.implied)

    @property
    def is_pro_verb(self) -> bool:
        """Such as "do it", which stands for whatever was asked."""
        return not self.things and _PRO_VERB.match(self.words.text) is not None

    @property
    def has_recipient(self) -> bool:
        return any(t.lower_ in ("you", "your", "u", "ya") or is_person(t) for t in self.words[1:])

    @property
    def lacks_object(self) -> bool:
        """Its object was said before it, or never: "the numbers I'll give you tomorrow"."""
        has_one = any(not is_person(thing) for thing in self.things) or any(
            token.like_num or token.tag_ in ("DT", "WP") or token.lower_.endswith("thing")
            for token in self.words
            if token.i not in self.speech.timed
        )
        needs_one = not _TRANSITIVE.isdisjoint(self.verbs.values())
        return needs_one and not has_one and self.stand_in is None

    @property
    def is_bare(self) -> bool:
        """Broken off, or with no object at all: "I'll check"."""
        is_about_something = self.things or self.stand_in is not None or self.has_recipient
        return self.lacks_object or not is_about_something

    @property
    def is_handling(self) -> bool:
        return self.verb in lexicon.HANDLING and not self.is_errand

    @property
    def is_at_hand(self) -> bool:
        is_near = any(thing.lemma_.lower() in lexicon.AT_HAND for thing in self.things[:1])
        return is_near and not self.implied

    @property
    def is_own_affair(self) -> bool:
        """Eating, sleeping and getting about are owed to nobody."""
        if self.has_recipient or (self.is_errand and self.things) or len(self.words) < 2:
            return False
        after = self.words[1]
        if after.lower_ == "my":
            return True
        if self.verb in ("take", "get"):
            return any(thing.lemma_ in lexicon.RIDES for thing in self.things)
        has_object = self.things and (after.lower_ == "on" or after.pos_ not in ("ADP", "ADV"))
        verbs = set(self.verbs.values())
        is_consuming = self.verb in CONSUMING and not self.is_errand
        return verbs <= LIVING | CONSUMING and (
            is_consuming or (self.verb in LIVING and not has_object)
        )

    def _stands_alone(self, token: Token) -> bool:
        """Not the "that" of "that form", nor the "one" of "the red one"."""
        if token.i in self.speech.timed:
            return False
        if token.lower_ in ("it", "them", "something"):
            return True
        following = self.speech.doc[token.i + 1 : self.words.end]
        head = next((t for t in following if t.pos_ != "ADJ"), token)
        is_determiner = head.pos_ in ("NOUN", "PROPN", "NUM") and head.i not in self.speech.timed
        is_modified = (
            token.lower_ == "one" and token.i > 0 and token.nbor(-1).pos_ in ("DET", "ADJ")
        )
        return not (is_determiner or is_modified)
