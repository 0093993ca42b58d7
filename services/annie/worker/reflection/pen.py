"""The letter's sentences: plain, good to hear aloud, and different from day to day."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from annie.core.voices import short_name
from annie.core.wire.promises import Promise
from annie.core.words import capital, in_a_row
from annie.worker.owner import greeted
from annie.worker.reflection.material import Material
from annie.worker.reflection.moments import Moment
from annie.worker.reflection.talks import may_be_named
from annie.worker.reflection.topics import Topic

_MOST_KEPT = 2
_LONGEST_PROMISE = 12
_THANKED = re.compile(
    r"(?i)thank(?:s| you)(?: \w+){0,2},? (for (?:(?!\b(?:me|my|us|our|you|your)\b)[^,])+)"
)
_COUNTS = ("a", "two", "three", "four", "five", "six")


@dataclass(frozen=True)
class Line:
    text: str
    cited: Sequence[str] = ()
    names: Sequence[str] = ()


@dataclass(frozen=True)
class Pen:
    now: datetime

    def pick(self, *ways: str) -> str:
        """By the date, so that a rerun says the same and tomorrow says otherwise."""
        return ways[self.now.toordinal() % len(ways)]

    def greeting(self, owner: str) -> str:
        hello = "Hello" if self.now.hour < 16 else self.pick("Good evening", "Hello", "Evening")
        return greeted(hello, owner)

    def closing(self, was_hard: bool) -> str:
        if was_hard:
            return self.pick("Wishing you a gentle evening.", "Wishing you a peaceful night.")
        if self.now.weekday() == 4:
            return "Have a good weekend."
        return self.pick(
            "Have a good evening.",
            "Until tomorrow.",
            "Enjoy your evening.",
            f"That was your {self.now:%A}.",
            "Wishing you a restful night.",
        )

    def hardship(self, was_hard: bool) -> Line | None:
        """It never says what, or with whom."""
        text = self.pick("Some of today sounded hard.", "Parts of today sounded heavy.")
        return Line(text) if was_hard else None

    def quiet(self) -> Line:
        """Only what was heard is known, so it does not call the day itself quiet."""
        return Line(self.pick("Today leaves little to retell.", "There is little to retell today."))

    def company(self, material: Material, told: Sequence[Line]) -> Line | None:
        named = {name for line in told for name in line.names}
        people = [one for one in material.companions if one.name not in named]
        if not people:
            is_all_there_is = material.talked_at and not (told or material.topic)
            return self._talk(material.talked_at) if is_all_there_is else None
        groups = [
            f"with {in_a_row([one.name for one in some])} {part}"
            for part, some in groupby(people, lambda one: self._part(one.met_at))
        ]
        names = [one.name for one in people]
        were_there = f"{capital(in_a_row(names))} {'were' if names[1:] else 'was'} part of your day"
        if named:
            text = self.pick(
                f"You also talked {in_a_row(groups, ', and ')}.",
                f"{were_there} too.",
            )
            return Line(text, [one.segment for one in people], names)
        text = self.pick(
            f"You talked {in_a_row(groups, ', and ')}.",
            f"Today you talked with {in_a_row(names)}.",
            f"You spoke {in_a_row(groups, ', and ')}.",
            f"{were_there}.",
        )
        return Line(text, [one.segment for one in people], names)

    def moment(self, moment: Moment, before: Moment | None) -> Line:
        when, other = self._part(moment.at), moment.other
        is_same_time = before is not None and self._part(before.at) == when
        is_more = is_same_time and before is not None and before.is_owners == moment.is_owners
        who = "you" if moment.is_owners else other or "someone"
        opening = f"{who} also" if is_more else who if is_same_time else f"{when} {who}"
        return Line(
            capital(f"{opening} {self._did(moment)}"), moment.cited, [other] if other else []
        )

    def _did(self, moment: Moment) -> str:
        other, quote = moment.other, f"“{capital(moment.words)}.”"
        thanked = _THANKED.fullmatch(moment.words)
        if not moment.words:
            return "thanked you warmly."
        if thanked and (other or not moment.is_owners):
            return f"thanked {other if moment.is_owners else 'you'} {thanked[1]}."
        if not moment.is_quote:
            return f"{f'told {other}' if other else 'said'} that {moment.words}."
        if moment.is_owners or not other:
            return f"{f'said to {other}' if other else 'said'}, {quote}"
        if moment.sort in ("news", "first", "decision"):
            return f"{self.pick('had news for you', 'told you some news')}: {quote}"
        return f"told you, {quote}"

    def kept(self, promises: Sequence[Promise]) -> list[Line]:
        promises = [one for one in promises if _reads_well(one.what)]
        mine = [one for one in promises if one.direction == "by_owner"][:_MOST_KEPT]
        theirs = [one for one in promises if one.direction == "to_owner" and _is_named(one)]
        lines = [self._kept_by_owner(mine)] if mine else []
        for one in theirs[: _MOST_KEPT - len(mine)][:1]:
            name = short_name(one.with_ or "")
            how = self.pick("kept a promise", "made good on a promise")
            lines.append(Line(f"{capital(name)} {how} to {one.what}.", _basis([one]), [name]))
        return lines

    def topic(self, topic: Topic | None) -> Line | None:
        if topic is None:
            return None
        when = self._part(topic.at)
        text = self.pick(
            f"The {topic.phrase} came up {when}.",
            f"There was talk of the {topic.phrase} {when}.",
        )
        return Line(text, [topic.segment])

    def _kept_by_owner(self, told: Sequence[Promise]) -> Line:
        what = " and to ".join(one.what.rstrip(". ") for one in told)
        other = short_name(told[0].with_ or "") if _is_named(told[0]) else None
        if other and not told[1:] and other not in what:
            return Line(f"You told {other} you would {what}, and you did.", _basis(told), [other])
        noun = "promises" if told[1:] else "promise"
        text = self.pick(
            f"You kept your {noun} to {what}.",
            f"You had promised to {what}, and {'both are' if told[1:] else 'that is'} done.",
            f"You gave your word to {what}, and you kept it.",
        )
        return Line(text, _basis(told))

    def _talk(self, talked_at: Sequence[datetime]) -> Line:
        part, count = self._part(talked_at[0]), len(talked_at)
        if count == 1:
            return Line(f"There was a conversation {part}.")
        many = _COUNTS[count - 1] if count <= len(_COUNTS) else "many"
        return Line(
            self.pick(
                f"There were {many} conversations in your day, and the longest was {part}.",
                f"You had company today, and the longest talk was {part}.",
            )
        )

    def _part(self, moment: datetime) -> str:
        moment = moment.astimezone(self.now.tzinfo)
        if moment.date() < self.now.date():
            return "last night"
        if (hour := moment.hour) < 4:
            return "in the night"
        return "this morning" if hour < 12 else "this afternoon" if hour < 17 else "this evening"


def _basis(promises: Sequence[Promise]) -> list[str]:
    return [
        one for kept in promises for one in (*kept.rests_on, *(e.segment for e in kept.evidence))
    ]


def _is_named(promise: Promise) -> bool:
    return promise.with_ is not None and may_be_named(promise.with_)


def _reads_well(what: str) -> bool:
    return len(what.split()) <= _LONGEST_PROMISE and not re.search(r"(?i)\b(?:I|me|my)\b", what)
