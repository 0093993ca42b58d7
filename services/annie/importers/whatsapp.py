"""WhatsApp's "Export chat", from iOS or Android."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import chain, islice

from annie.core.ids import derived_id
from annie.core.wire.fields import to_utc
from annie.importers.chats import Message, chat_segments, nobody_is_you
from annie.importers.decoding import lines
from annie.importers.passages import tidy
from annie.importers.reading import Fault, Hints, Item, LeftOut, Note, Source, TooLarge, Unreadable
from annie.importers.stamps import Look, Orders, Stamp, decide_orders, stamp_of

MAX_MESSAGE = 1_000_000
_LONGEST_PATH = 500
_LINES_SAMPLED = 200
_LINES_BEFORE_FIRST = 5

# An open quotation mark means a notice, such as: Ana changed the subject to "Trip: June".
_SPEAKER = re.compile(r"""~? ?((?:[^:"“”„«»]|["“„«][^:"“”„«»]*["”“»]){1,80}?) ?:(?: |$)""")
# iOS puts a left-to-right mark before whatever the app wrote itself, in any language.
_IOS_NOTICE = re.compile(r"[^]]*\][^:]*:\s\u200e")
_IOS_ADDITION = re.compile(r"\u200e(?:<[^<>]*>|\w+\somitted)$")
_PLACEHOLDER = re.compile(
    r"""<[^<>]+>|null|.*\.\w{2,4}\ \((?:file\ attached|Datei\ angehängt|archivo\ adjunto
      |arquivo\ anexado|fichier\ joint|file\ allegato|bestand\ bijgevoegd)\)
    |.{1,80}\ (?:updated\ the\ message\ timer|turned\ o(?:n|ff)\ disappearing\ messages)\..*
    |[A-Z]{3}-\d{8}-WA\d+\.\w*\ \(.*\)
    |(?:image|video|audio|sticker|GIF|document|Contact\ card)\ omitted
    |(?:This\ message\ was\ deleted|You\ deleted\ this\ message|Missed\ (?:voice|video)\ call
      |Waiting\ for\ this\ message|Diese\ Nachricht\ wurde\ gelöscht|Se\ eliminó\ este\ mensaje
      |Mensagem\ apagada|Ce\ message\ a\ été\ supprimé|Dit\ bericht\ is\ verwijderd)\.?""",
    re.VERBOSE,
)
_EDITED = re.compile(
    r" ?<(?:This message was edited|Diese Nachricht wurde bearbeitet|Se editó este mensaje"
    r"|Mensagem editada|Ce message a été modifié|Dit bericht is bewerkt)\.?>$"
)
_CHAT_WITH = re.compile(
    r"WhatsApp.*? (?:-|with|mit|con|com|avec|met|med) (.+?)(?: ?\(\d+\))?(?:\.zip|\.txt|/)"
)
_EXPORT_NAME = re.compile(r"_chat\.txt|WhatsApp[ -]Chat (?:-|with|mit) .+")

_Entry = tuple[Stamp, str | None, str]


def is_whatsapp(source: Source, hints: Hints) -> bool:
    """Told from a diary with dated lines by its speakers."""
    head = list(filter(None, islice(lines(source, hints), _LINES_SAMPLED)))
    stamps = [stamp for number, line in enumerate(head) if (stamp := stamp_of(line, number))]
    # Read as a document, an export in an unknown style would lose its speakers and its times.
    if _EXPORT_NAME.fullmatch(source.path.name):
        return True
    if not stamps or stamps[0].line >= _LINES_BEFORE_FIRST:
        return False
    spoken = sum(bool(_SPEAKER.match(stamp.rest)) for stamp in stamps)
    return 2 * spoken >= len(stamps) or (spoken > 0 and "whatsapp" in source.name.lower())


def read_whatsapp(source: Source, hints: Hints) -> Iterator[Item]:
    speakers: Counter[str] = Counter()

    looks: set[Look] = set()

    def stamps() -> Iterator[Stamp]:
        """A dated line of a look that no message has was typed, as in a timetable."""
        waiting: dict[Look, list[Stamp]] = defaultdict(list)
        for stamp, speaker, text in _entries(source, hints):
            if speaker and text:
                speakers[speaker] += 1
            waiting[stamp.look].append(stamp)
            if stamp.look in looks or _SPEAKER.match(stamp.rest):
                looks.add(stamp.look)
                yield from waiting.pop(stamp.look)
        if not looks:
            yield from chain.from_iterable(waiting.values())

    orders = decide_orders(stamps(), hints)
    if not orders.by_style:
        raise Unreadable(
            "No line begins with a date in figures and a time, as a WhatsApp message does. "
            "To keep it as a document, add --format text."
        )
    if orders.may_be_year_first:
        yield Note("The year was taken to come last in its dates; if not, add --date-order ymd.")
    own = set(filter(hints.is_owner, speakers)) or _owner_by_title(source, set(speakers))
    if speakers and not own:
        yield nobody_is_you(speakers)
    yield from chat_segments(_messages(_entries(source, hints, looks), hints, orders, own))


def _messages(
    entries: Iterator[_Entry], hints: Hints, orders: Orders, own: set[str]
) -> Iterator[Message | LeftOut | Fault]:
    minute: datetime | None = None
    repeats: Counter[tuple[str, str]] = Counter()
    for stamp, speaker, text in entries:
        if not (speaker and text):
            yield LeftOut("notices and attachments")
        elif (moment := stamp.moment(orders.by_style[stamp.style])) is None:
            yield Fault(f"Line {stamp.line}: its date ({stamp.written}) or time does not exist.")
        else:
            # Messages have no ids, a chat's name can change, and Android leaves seconds out.
            if minute != moment.replace(second=0):
                minute, repeats = moment.replace(second=0), Counter()
            repeats[speaker, text] += 1
            yield Message(
                id=f"whatsapp-{derived_id(minute, speaker, text, repeats[speaker, text])}",
                text=text,
                speaker=speaker,
                is_owner=speaker in own,
                said_at=to_utc(moment, hints.zone),
            )


def _entries(source: Source, hints: Hints, looks: set[Look] | None = None) -> Iterator[_Entry]:
    """Each stamp, with its speaker and what they typed, if anyone typed anything."""
    opening: Stamp | None = None
    held: list[str] = []
    size = 0
    for number, line in enumerate(lines(source, hints), 1):
        stamp = stamp_of(_IOS_ADDITION.sub("", line), number)
        if stamp and (not looks or stamp.look in looks):
            if opening:
                yield opening, *_typed(opening, held)
            opening, held, size = stamp, [], 0
        held.append(line)
        size += len(line) + 1
        if size > MAX_MESSAGE:
            raise TooLarge(f"Line {number}: a message has more than {MAX_MESSAGE:,} characters.")
    if opening:
        yield opening, *_typed(opening, held)


def _typed(stamp: Stamp, held: list[str]) -> tuple[str | None, str]:
    speaker = _SPEAKER.match(stamp.rest)
    if not speaker or _IOS_NOTICE.match(held[0]):
        return None, ""
    first = stamp.rest[speaker.end() :]
    later = [_IOS_ADDITION.sub("", line) for line in held[1:]]
    # Below an attachment comes its caption.
    text = tidy("\n".join(later if _PLACEHOLDER.fullmatch(first) else [first, *later]))
    return speaker[1], _EDITED.sub("", text)


def _owner_by_title(source: Source, speakers: set[str]) -> set[str]:
    """A chat between two is exported under the other one's name."""
    titles = {tidy(name) for name in _CHAT_WITH.findall(source.name[-_LONGEST_PATH:])}
    return speakers - titles if len(speakers) == 2 and speakers & titles else set()
