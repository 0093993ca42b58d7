"""The parsers of what people say and type."""

from annie.context.questions.grammar import readings
from annie.context.search.hours import narrowed
from annie.core.closings import closing_of
from annie.core.dates.periods import named_period
from annie.core.dates.reading import find_whens, without_when
from annie.core.echoes import without_echoes
from annie.core.household.errands import errands_in
from annie.core.household.signs import signs_of
from annie.core.listening.asking import weight_of
from annie.core.listening.safety import is_about_safety, is_emergency
from annie.core.prose import faults_in
from annie.core.wire.fields import MAX_TEXT
from annie.core.words import sentences
from annie.kernel.calendars.spans import span_of
from annie.kernel.inbox import links, orders
from annie.kernel.intents.politeness import bare_order
from annie.kernel.mail.replies.phrases.edits import read_edits
from annie.kernel.mail.replies.phrases.orders import read_order
from annie.kernel.mail.triage.bills.dues import dues_in
from annie.kernel.mail.triage.bills.money import sums_in
from annie.kernel.mail.triage.judging.asks import asks_in
from annie.kernel.reminders.clauses import find_schedule
from annie.kernel.reminders.requests import find_request
from tests.certification.parsers import NOW, Parser
from tests.certification.seeds import as_text

_TIMES = (
    "Remind me every Friday at 9am to call Mira",
    "Remind me on the 3rd Friday of next month at 9 in the evening to call Mira",
    "every 2 weeks on Mondays and Thursdays at 07:30 until 5 June 2027",
    "remind me in 3 days and 20 minutes, or by 31/12/2026 at 11pm EST",
    "what did she say between 2 and 4 pm 3 weeks ago, last March or on 2026-02-28?",
)
_ORDERS = (
    "Annie, could you please reply to Priya's email that I agree, cc Sam, and make it shorter",
    "Save https://www.a.example/watch?v=1&t=1m30s&utm_source=x#top, I stopped at 23:10",
    "We're out of milk, 2 eggs and bread. Help! Who is Mira's sister's boss? Thanks, bye.",
    "Could you pay the invoice of $1,240.50 or 30 EUR by 5 March? It renews on 04/05/2026.",
)


def _dates(text):
    return [without_when(text, when) for when in find_whens(text, NOW)[:3]]


def _reminder(text):
    if request := find_request(text, NOW):
        request.timed(NOW)


def _links(text):
    for url in map(links.web_address, links.links_in(text)[:5]):
        links.key_of(url), links.media_key_of(url), links.position_in(url), links.short(url)


def _of(read, seeds):
    return Parser(lambda c: read(as_text(c)), [one.encode() for one in seeds], longest=MAX_TEXT)


PHRASES = {
    "dates": _of(_dates, _TIMES),
    "periods": _of(lambda text: narrowed(text, named_period(text, NOW), NOW), _TIMES),
    "spans": _of(lambda text: span_of(text, NOW), _TIMES),
    "recurrences": _of(lambda text: find_schedule(text, NOW), _TIMES),
    "reminders": _of(_reminder, _TIMES),
    "courtesies": _of(lambda text: (bare_order(text), closing_of(text)), _ORDERS),
    "mail orders": _of(lambda t: (read_order(t, ["home"]), read_edits(t, ["home"])), _ORDERS),
    "save orders": _of(lambda text: (orders.read_order(text), orders.apart(text)), _ORDERS),
    "links": _of(_links, _ORDERS),
    "questions": _of(lambda text: [*readings(text)], _ORDERS),
    "errands": _of(lambda text: ([*errands_in(text)], signs_of(text, set())), _ORDERS),
    "listening": _of(
        lambda t: (weight_of(t, is_set_off=True), is_emergency(t), is_about_safety(t)), _ORDERS
    ),
    "bills": _of(lambda t: (sums_in(t), dues_in(t, NOW, "bill", is_day_first=True)), _ORDERS),
    "asks": _of(lambda text: asks_in(sentences(text)), _ORDERS),
    "her prose": _of(lambda text: (faults_in(text, [text]), without_echoes(text)), _ORDERS),
}
