"""Adding, marking and removing the people whom Annie knows by voice."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from annie.core.audit import Auditor
from annie.core.creatures import Creature
from annie.core.errors import Refused
from annie.core.voices import name_of
from annie.core.wire.speakers import Enrolled, KnownSpeaker, KnownSpeakers
from annie.core.words import folded_words
from annie.voice.speakers.model import SILENCE, Sample, SpeakerModel
from annie.voice.speakers.roster import Person, Roster
from annie.voice.speakers.source import ModelSource
from annie.voice.speakers.turns import parts_of_sentences
from annie.voice.speakers.voices import Voices
from annie.voice.speech.audio import Audio
from annie.voice.speech.transcriber import Transcriber

_FEWEST_SECONDS = 4
_AMPLE_SECONDS = 15
_STRAY_SHARE = 0.15
_TEXT_ONLY = (
    "Owner and child detection by voice are off for Omi's transcript and conversation webhooks, "
    "which carry only text: there Annie goes by the names that Omi gives."
)


class Enrolment:
    def __init__(
        self,
        source: ModelSource,
        roster: Roster,
        transcriber: Transcriber,
        language: str,
        audit: Auditor,
    ) -> None:
        self._source = source
        self._roster = roster
        self._transcriber = transcriber
        self._language = language
        self._audit = audit

    async def enrol(self, name: str, clips: Sequence[Audio], is_child: bool | None) -> Enrolled:
        """Replaces the person's voiceprint. The clips are not kept."""
        person = await self._person(name, is_child)
        model = await self._source.required()
        heard = await self._one_voice(clips, model, whispered=False)
        warnings = [
            f"This voice is like that of {other.name}, who is enrolled too. Speech that could be "
            "either's is credited to neither."
            for other in await self._roster.people()
            if other.name != person.name
            and other.model == model.digest
            and other.voiceprint is not None
            and heard.likeness(other.voiceprint) >= model.thresholds.likely
        ]
        person = replace(
            person,
            model=model.digest,
            voiceprint=heard.voiceprint,
            seconds=round(heard.seconds, 1),
            whisper=person.whisper if person.model == model.digest else None,
        )
        return await self._save(person, heard, warnings)

    async def enrol_whisper(
        self, name: str, clips: Sequence[Audio], is_child: bool | None
    ) -> Enrolled:
        person = await self._person(name, is_child)
        model = await self._source.required()
        if person.model != model.digest:
            raise Refused(409, "Enrol the everyday voice first, and then its whisper.")
        heard = await self._one_voice(clips, model, whispered=True)
        return await self._save(replace(person, whisper=heard.voiceprint), heard, [])

    async def mark(self, name: str, is_child: bool) -> KnownSpeaker:
        person = await self._person(name, is_child)
        await (self._roster.save if is_child or person.model else self._roster.remove)(person)
        self._report("marked" if is_child else "unmarked")
        return self._described(person)

    async def remove(self, name: str) -> KnownSpeaker:
        person = await self._roster.called(name)
        if not await self._roster.remove(person):
            raise Refused(404, "Nobody of that name is enrolled; see `annie enroll --list`.")
        self._report("removed")
        return self._described(Person(person.name, person.is_owner))

    async def status(self) -> KnownSpeakers:
        known = [self._described(person) for person in await self._roster.people()]
        has_owner = any(one.is_recognised and one.is_owner for one in known)
        has_child = any(one.is_recognised and one.is_child for one in known)
        notes = []
        if self._source.model is None:
            why = f"no speaker model is loaded. {self._source.problem}"
            notes.append(f"Owner and child detection are off: {why}")
        else:
            if not has_owner:
                notes.append("Owner detection is off: enrol your voice with `annie enroll`.")
            if not has_child:
                notes.append("Child detection is off: no child's voice is enrolled.")
            if stale := [one.name for one in known if one.seconds and not one.is_recognised]:
                notes.append(f"The speaker model has changed. Enrol again: {', '.join(stale)}.")
        return KnownSpeakers(
            model_loaded=self._source.model is not None,
            owner_detection=has_owner,
            child_detection=has_child,
            notes=[*notes, _TEXT_ONLY],
            speakers=known,
        )

    async def _save(self, person: Person, heard: Sample, warnings: list[str]) -> Enrolled:
        if heard.seconds < _AMPLE_SECONDS:
            warnings = [*warnings, f"{_AMPLE_SECONDS} seconds of speech or more would be surer."]
        await self._roster.save(person)
        self._report("enrolled")
        return Enrolled(**dict(self._described(person)), warnings=warnings)

    async def _one_voice(
        self, clips: Sequence[Audio], model: SpeakerModel, *, whispered: bool
    ) -> Sample:
        """Heard as a conversation would be, since voices change between words."""
        voices, samples = Voices(model.thresholds), []
        for clip in clips:
            spans = await self._transcriber.find_speech(clip)
            said = await self._transcriber.transcribe(clip, spans, self._language, timed_words=True)
            sentences = await asyncio.to_thread(parts_of_sentences, clip, said, model, voices)
            samples += [
                p.sample for parts in sentences for p in parts if p.is_whispered == whispered
            ]
        if _counts_several(samples, voices):
            raise Refused(
                422, "There is more than one voice in it. Record this person alone, in one place."
            )
        heard = sum(samples, SILENCE)
        if heard.seconds < _FEWEST_SECONDS:
            kind = "whispering" if whispered else "speech in an everyday voice"
            raise Refused(
                422,
                f"There is too little {kind}: {heard.seconds:.1f} seconds, of at least "
                f"{_FEWEST_SECONDS}. {_AMPLE_SECONDS} or more are best.",
            )
        return heard

    async def _person(self, name: str, is_child: bool | None) -> Person:
        if not (name_of(name) and folded_words(name)):
            raise Refused(422, "name: give a person's name. A speaker's number is not one.")
        person = await self._roster.called(" ".join(name.split()))
        if is_child and person.is_owner:
            raise Refused(422, "name: the owner cannot be marked as a child. Name the child.")
        return person if is_child is None else replace(person, is_child=is_child)

    def _described(self, person: Person) -> KnownSpeaker:
        model = self._source.model
        return KnownSpeaker(
            name=person.name,
            is_owner=person.is_owner,
            is_child=person.is_child,
            is_recognised=model is not None and person.model == model.digest,
            seconds=person.seconds,
            has_whisper=person.whisper is not None,
        )

    def _report(self, decision: str) -> None:
        self._audit.emit(Creature.DOLPHIN, "roster_changed", decision, "The owner asked for it.")


def _counts_several(samples: Sequence[Sample], voices: Voices) -> bool:
    voices.learn(samples)
    seconds: dict[str, float] = defaultdict(float)
    for sample in samples:
        if speaker := voices.credit(sample).speaker:
            seconds[speaker] += sample.seconds
    total = sum(seconds.values())
    return total - max(seconds.values(), default=0) > _STRAY_SHARE * total
