"""The letter as code writes it: plain sentences that read well aloud, and differ day to day."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from annie.core.settings import UNNAMED_OWNER
from annie.core.wire.promises import Promise
from annie.worker.reflection.material import Material
from annie.worker.reflection.moments import Moment
from annie.worker.reflection.talks import short_name
from annie.worker.reflection.topics import Topic

MOST_WORDS = 99

_MOST_MOMENTS = 2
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
class Letter:
    greeting: str
    lines: Sequence[Line]
    closing: str

    def around(self, body: str) -> str:
        return f"{self.greeting}\n{body}\n{self.closing}"

    @property
    def text(self) -> str:
        return self.around(" ".join(line.text for line in self.lines))

    @property
    def cited(self) -> list[str]:
        return list(dict.fromkeys(segment for line in self.lines for segment in line.cited))


def write(material: Material, owner: str, now: datetime) -> Letter:
    """`now` is in the owner's zone."""
    pen = _Pen(now)
    greeting, closing = pen.greeting(owner), pen.closing(material.was_hard)
    for count in range(_MOST_MOMENTS, -1, -1):
        moments = sorted(material.moments[:count], key=lambda one: one.at)
        told = [
            pen.moment(one, before) for before, one in zip([None, *moments], moments, strict=False)
        ]
        deeds = [*told, *pen.kept(material.kept)]
        company = pen.company(material, deeds)
        lines = [*deeds, company] if any(one.names for one in deeds) else [company, *deeds]
        lines.append(None if deeds else pen.topic(material.topic))
        if material.was_hard:
            lines.append(
                Line(pen.pick("Some of today sounded hard.", "Parts of today were heavy."))
            )
        letter = Letter(greeting, [line for line in lines if line] or [pen.quiet()], closing)
        if len(letter.text.split()) <= MOST_WORDS:
            break
    return letter


@dataclass(frozen=True)
class _Pen:
    now: datetime

    def pick(self, *ways: str) -> str:
        """By the date, so that a rerun says the same and tomorrow says otherwise."""
        return ways[self.now.toordinal() % len(ways)]

    def greeting(self, owner: str) -> str:
        name = "" if owner == UNNAMED_OWNER else f", {owner.split()[0][:40]}"
        if self.now.hour < 16:
            return f"Hello{name}."
        return self.pick(f"Good evening{name}.", f"Hello{name}.", f"Evening{name}.")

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

    def quiet(self) -> Line:
        """Only what was heard is known, so it does not call the day itself quiet."""
        return Line(self.pick("Today leaves little to retell.", "There is little to retell today."))

    def company(self, material: Material, told: Sequence[Line]) -> Line | None:
        named = {name for line in told for name in line.names}
        people = [one for one in material.companions if one.name not in named]
        if not people:
            return None if told or not material.talked_at else self._talk(material.talked_at)
        groups = [
            f"with {_listed([one.name for one in some])} {part}"
            for part, some in groupby(people, lambda one: self._part(one.met_at))
        ]
        names = [one.name for one in people]
        if named:
            text = self.pick(
                f"You also talked {_listed(groups, ', and ')}.",
                f"{_capital(_listed(names))} {'were' if names[1:] else 'was'} part of your day too.",
            )
            return Line(text, [one.segment for one in people], names)
        text = self.pick(
            f"You talked {_listed(groups, ', and ')}.",
            f"Today you talked with {_listed(names)}.",
            f"You spoke {_listed(groups, ', and ')}.",
            f"{_capital(_listed(names))} {'were' if names[1:] else 'was'} part of your day.",
        )
        return Line(text, [one.segment for one in people], names)

    def moment(self, moment: Moment, before: Moment | None) -> Line:
        when, other = self._part(moment.at), moment.other
        is_same_time = before is not None and self._part(before.at) == when
        is_more = is_same_time and before is not None and before.is_owners == moment.is_owners
        who = "you" if moment.is_owners else other or "someone"
        opening = f"{who} also" if is_more else who if is_same_time else f"{when} {who}"
        return Line(
            _capital(f"{opening} {self._did(moment)}"), moment.cited, [other] if other else []
        )

    def _did(self, moment: Moment) -> str:
        other, quote = moment.other, f"“{_capital(moment.words)}.”"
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
        theirs = [one for one in promises if one.direction == "to_owner" and one.with_]
        lines = [self._kept_by_owner(mine)] if mine else []
        for one in theirs[: _MOST_KEPT - len(mine)][:1]:
            name = short_name(one.with_ or "")
            how = self.pick("kept a promise", "came through on a promise")
            lines.append(Line(f"{_capital(name)} {how} to {one.what}.", _basis([one]), [name]))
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


def _reads_well(what: str) -> bool:
    return len(what.split()) <= _LONGEST_PROMISE and not re.search(r"(?i)\b(?:I|me|my)\b", what)


def _listed(items: Sequence[str], last: str = " and ") -> str:
    return last.join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
