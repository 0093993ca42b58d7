"""The limits that the bench tries: a row of docs/limits.md, the words of a figure, and a probe."""
# ruff: noqa: E501 - one limit a line

import json
from datetime import timedelta
from functools import partial
from typing import Any

import httpx
import limits_memory as memory
import limits_messages as m
import limits_readers as r
import limits_work as w
from limits_clock import ClockedHome
from limits_kept import Kept
from limits_post import Post
from limits_readers import NOW, Probe, event_of, fits, imports, padded, prose, takes
from limits_routes import FORM, Home, form_of, silence, wav_of
from limits_tools import Tools

from annie.core.accounts.account import CalendarAccount
from annie.core.fetching.waiting import seconds_asked
from annie.kernel.inbox.readers.text import read_text
from annie.kernel.mcp.config import read_config
from annie.kernel.tools.claude_code.tools import Errand
from annie.kernel.tools.pictures.subjects import Chart, Drawing, Table
from annie.kernel.tools.python import Code
from annie.telegram.parts import split_formatted

Limit = tuple[str, str, Probe]


def _chart(kind: str, points: int, series: int = 1) -> dict[str, Any]:
    rows = {"values": [[1] * points] * series, "series": ["s"] * series}
    return {"kind": kind, "labels": ["a"] * points, **rows}


def _span(seconds: int) -> dict[str, str]:
    since = NOW.replace(hour=0, tzinfo=None)
    return {"since": since.isoformat(), "until": (since + timedelta(seconds=seconds)).isoformat()}


def _guests(count: int) -> str:
    return "\r\n".join(f"ATTENDEE:mailto:p{number}@a.example" for number in range(count))


# fmt: off
READERS: list[Limit] = [
    ("Line", "1,000,000", imports("a.text", lambda n: "a" * n)),
    ("JSON", "5,000,000", imports("a.json", r.json_value)),
    ("JSON", "4,300", imports("a.json", lambda n: r.json_value(0).replace('""', "9" * n))),
    ("JSON", "4,096", imports("a.json", r.json_path)),
    ("Text, Markdown or subtitles", "20 MB", imports("a.text", prose)),
    ("Text, Markdown or subtitles", "20 MB", imports("a.md", prose)),
    ("Text, Markdown or subtitles", "20 MB", imports("a.vtt", r.subtitles)),
    ("Markdown", "200,000", imports("a.md", lambda n: "- a\n" * n)),
    ("Markdown", "48 deep", imports("a.md", lambda n: "- " * n + "a")),
    ("PDF", "100 MB", imports("a.pdf", lambda n: r.pdf("Hello").ljust(n, b"\n"))),
    ("PDF", "2,000 pages", imports("a.pdf", lambda n: r.pdf("Hello", n))),
    ("Calendar file", "25 MB", imports("a.ics", r.large_calendar)),
    ("Word", "100 MB", imports("a.docx", r.word_file)),
    ("Word", "200 MB", imports("a.docx", r.word_unpacked)),
    ("Word", "50 MB", imports("a.docx", r.word_markup)),
    ("Zip", "100,000 files", imports("a.zip", lambda n: r.zipped({f"{i}.txt": b"" for i in range(n)}, 0))),
    ("Zip", "4 GB", imports("a.zip", lambda n: r.zip_that_unpacks_to(n, 30 * 10**6))),
    ("Zip", "200 times", imports("a.zip", lambda n: r.zip_that_unpacks_to(n * 10**6, 10**6))),
    ("Calendar", "2 MB", r.calendar_entry),
    ("Event", "200 characters of title", lambda n: len(event_of(f"SUMMARY:{'a' * n}").title) == n),
    ("Event", "200 characters of title and of place", lambda n: len(event_of(f"LOCATION:{'a' * n}").place) == n),
    ("Event", "1,000 of notes", lambda n: len(event_of(f"DESCRIPTION:{'a' * n}").notes) == n),
    ("Event", "50 guests", lambda n: len(event_of(_guests(n)).attendees) == n),
    ("Text of a mail", "20,000", r.mail_text),
    ("Text of a mail", "300 kB", r.mail_part),
    ("Text of a mail", "5 text parts", r.mail_parts),
    ("Draft", "50 recipients", takes(r.recipients)),
    ("Accounts", "50 accounts", takes(r.accounts)),
    ("Reading a feed", "60 entries", lambda n: len(r.feed(n, 9)) == n),
    ("Reading a feed", "1,000 characters", lambda n: len(r.feed(1, n)[0].text) == n),
    ("Skills", "100,000 bytes", takes(r.skill)),
    ("IDENTITY.md", "4,000", r.identity),
    ("Reading a save", "500,000", lambda n: not read_text(f"{'a' * 500}\n\n" * (n // 500) + "b" * (n % 500), "T").trouble),
    ("Reading a save", "3,000", lambda n: not read_text("It rains.\n\n" * n, "T").trouble),
    ("Python", "20,000", fits(Code, lambda n: {"code": "1" * n})),
    ("Table", "30 rows", fits(Table, lambda n: {"rows": [["Heading"], *[["a"]] * n]})),
    ("Table", "6 columns", fits(Table, lambda n: {"rows": [["a"] * n] * 2})),
    ("Table", "200 characters", fits(Table, lambda n: {"rows": [["a" * n]] * 2})),
    ("Chart", "4 series", fits(Chart, lambda n: _chart("line", 2, n))),
    ("Chart", "32 bars", fits(Chart, lambda n: _chart("bar", n))),
    ("Chart", "400 points", fits(Chart, lambda n: _chart("line", n))),
    ("Chart", "10 slices", fits(Chart, lambda n: _chart("pie", n))),
    ("Drawing", "20,000", fits(Drawing, lambda n: {"svg": "a" * n})),
    ("Telegram message", "4,096", lambda n: len([*split_formatted("😀" + "a" * (n - 2), ())]) == 1),
    ("Imported mail", "10 MB", r.imported_mail),
    ("Search", "256 tokens", r.is_embedded_whole),
    ("Pause after a feed fails", "7 days", lambda n: seconds_asked(httpx.Response(429, headers={"Retry-After": str(n)}), NOW) == n),
    ("Task for Claude Code", "3,000", fits(Errand, lambda n: {"task": "a" * n})),
    ("MCP servers", "50", lambda n: not read_config(json.dumps({"mcpServers": {f"s{i}": {"command": "a"} for i in range(n)}}).encode()).problems),
    ("Accounts", "40 characters", fits(CalendarAccount, lambda n: {"kind": "ics", "name": "a" * n, "url": "https://a.example"})),
    ("Diagnostic log", "5 MB", r.log_file),
    ("Loop", "8 of any", w.calls_in_vain),
    ("Table", "1,650", w.table_width),
    w.roughly("Table", "3,300", w.table_length, under=0.98, over=1.02),
    w.roughly("Python", "64 MiB", w.python_memory, under=0.9),
    w.roughly("Drawing", "512 MiB", w.drawing_memory, under=0.7),
    w.roughly("Downloading sound", "1.5 GB", w.downloader_memory, under=0.9),
    ("Draft", "6,000", takes(m.draft)),
    ("Calendar download", "90 s", takes(m.slow_calendar)),
    ("One reading of a calendar", "5 minutes", m.long_reading),
    ("Answer from a calendar", "20 events", m.events_listed),
    ("Telegram message", "1,500", m.spoken),
    ("Messages of her own accord", "7 days", m.longest_rest),
    ("The family's week", "4 lines", m.family_day),
    ("Awakening", "12 pages", m.pages_at_waking),
    ("Awakening", "3 days", m.old_page_at_waking),
    ("Awakening", "7,500", m.said_at_waking),
    ("File to transcribe", "220 tokens", memory.prompt),
    ("Retry of a webhook", "7 days", memory.on_a_still_loop(memory.retry)),
    ("Late sound", "30 s", memory.on_a_still_loop(memory.late_alarm)),
    ("Frames of a call", "120 s", memory.on_a_still_loop(memory.haste)),
    ("Call", "15 minutes", memory.on_a_still_loop(memory.idle_call)),
    ("Reading a feed", "15 s", memory.on_a_still_loop(memory.slow_feed)),
    ("Moltbook", "25 posts", memory.posts),
    ("Source of the Daily Wonder", "15 MB", memory.on_a_still_loop(memory.picture)),
    ("Accounts", "8,000", takes(memory.answer)),
    ("Nightly backups", "2 from", memory.upgrades),
    ("Nightly upkeep", "30 minutes", memory.on_a_still_loop(memory.reindexing)),
]


def served(home: Home) -> list[Limit]:
    sends, body, omi, said = home.sends, home.body, home.omi, {"text": "Yes."}
    segments, inbox, chat = "context/v1/segments", "kernel/v1/inbox", "kernel/v1/chat"
    transcribe, perception = "voice/v1/audio/transcriptions", {"kind": "article", "source": "a", "title": "a"}
    return [
        ("Request body", "1 MB", body(chat, {"message": "Hello"})),
        ("Request body", "8 MB", body(segments, {"segments": [said]})),
        ("Request body", "8 MB", sends(f"{omi}/audio?sample_rate=48000", content=bytes)),
        ("Request body", "8 MB", body(f"{omi}/conversation", {"id": "c"})),
        ("File to transcribe", "25 MB", sends(transcribe, content=form_of, headers=lambda _: FORM)),
        ("File to transcribe", "60 minutes", sends(transcribe, files=lambda n: {"file": silence(n + 5)})),  # What an encoder may add.
        ("Batch", "1,000 segments", sends(segments, json=lambda n: {"segments": [said] * n})),
        ("Batch", "1,000 segments or live fragments", sends(f"{omi}/transcript", json=lambda n: [said] * n)),
        ("Segment, message, query or profile", "20,000", sends(segments, json=lambda n: {"segments": [{"text": prose(n)}]})),
        ("Segment, message, query or profile", "20,000", sends(chat, json=lambda n: {"message": prose(n)})),
        ("Segment, message, query or profile", "20,000", sends("context/v1/search", json=lambda n: {"q": prose(n)})),
        ("Id or name", "200", sends(segments, json=lambda n: {"segments": [said | {"id": "a" * n}]})),
        ("Id or name", "200", sends(segments, json=lambda n: {"segments": [said | {"speaker": "a" * n}]})),
        ("Id or name", "150", sends(f"{omi}/conversation", json=lambda n: {"id": "a" * n})),
        ("Page of a list", "1,000", sends(segments, "GET", params=lambda n: {"limit": n})),
        ("Batch", "200 perceptions", sends("context/v1/perceptions", json=lambda n: {"perceptions": [perception] * n})),
        ("Date", "2199", sends(segments, "GET", params=lambda n: {"since": f"{n}-12-31"})),
        ("Segment, message, query or profile", "20,000", sends("context/v1/profile", "PUT", json=lambda n: {"text": prose(n)})),
        ("Thought", "1,000", sends("context/v1/thoughts", json=lambda n: {"text": prose(n), "written_by": "code"})),
        ("Span that is asked for", "92 days", sends("context/v1/mood/days", "GET", params=_span)),
        ("Waiting tasks", "3 `HIGH`", home.queue("HIGH")),
        ("Waiting tasks", "5 `NORMAL`", home.queue("NORMAL")),
        ("Waiting tasks", "3 `LOW`", home.queue("LOW")),
        ("Waiting tasks", "5 `BACKGROUND`", home.queue("BACKGROUND")),
        ("Reading a page", "2 MB", lambda n: "END" in home.tool("fetch_webpage", url=home.page(padded("<p>Hi</p><!--", "--><p>The END", n)))),
        ("Reading a page", "20,000", lambda n: "END" in home.tool("fetch_webpage", url=home.page(padded("", "END", n), "text/plain"))),
        ("Python's output", "4,000", lambda n: "Cut at" not in home.tool("execute_python", code=f"print('a' * {n}, end='')")),
        ("Standing rules", "20 rules", home.rules),
        ("Standing rules", "300 characters", lambda n: home.rules(1, n)),
        ("Fetching a page", "5 redirects", lambda n: "END" in home.tool("fetch_webpage", url=home.page("END", "text/plain", n))),
        ("Span that is asked for", "367 days", sends("kernel/v1/calendar", "GET", params=_span)),
        ("Text to save", "5 links", lambda n: "at a time" not in home.says(" ".join(["Save", *(home.page(prose(400)) for _ in range(n))]))),
        ("Enrolment", "3 minutes", home.enrols(files=lambda n: {"file": silence(n)})),
        ("Enrolment", "25 MB", home.enrols(content=form_of, headers=lambda _: FORM)),
        ("Skills", "3 folders", home.deep_skill),
        ("Skills in a request", "2", home.triggered_skills),
        ("Skills", "500 files", home.skills),
        ("Calendar download", "25 MB", home.large_subscription),
        ("Calendar download", "5 redirects", lambda n: home.subscribes(r.calendar("SUMMARY:Tea"), n)),
        ("Text to speak", "4,096", sends("voice/v1/audio/speech", json=lambda n: {"input": "Hello".ljust(n)})),
        ("Frames of a call", "8,000", home.frames("v1/talk", lambda n: [bytes(n + n % 2)])),
        ("Live transcription for the Omi app", "1 MB", home.frames("omi/stt", lambda n: [bytes(n)])),
        ("Live transcription for the Omi app", "4 phones", home.phones),
        ("Polled transcription for the Omi app", "8 MB", sends("voice/inference", content=wav_of)),
        ("Polled transcription for the Omi app", "5 minutes", sends("voice/inference", content=silence)),
        ("Text to save", "2,000 for a note", sends(inbox, json=lambda n: {"text": "Tea", "note": prose(n)})),
        ("Text to save", "2,000 for a note or a link", sends(inbox, json=lambda n: {"url": f"{home.site.url}/".ljust(n, "a")})),
        ("File to save", "50 MB", sends(f"{inbox}/files", files=lambda n: {"file": ("a.pdf", r.pdf("Hello").ljust(n, b"\n"))})),
        ("Reading a save", "5 MB", lambda n: "END" in home.saved(url=home.page(padded(f"<p>{prose(400)}</p><!--", "--><p>This is the END", n)))),
        ("Text to save", "200,000", sends(inbox, json=lambda n: {"text": prose(n)})),
        ("Upload", "2 GB", home.upload),
        ("Calendar", "50,000", lambda n: home.subscribes(r.calendar(*["SUMMARY:Tea"] * n))),
        ("Batch", "20,000 turns", sends(f"{omi}/conversation", json=lambda n: {"id": "long", "transcript_segments": [said] * n})),
    ]


def clocked(home: ClockedHome) -> list[Limit]:
    """Those that move the clock far come last."""
    tools, post, kept = Tools(home), Post(home), Kept(home)
    messages = m.Messages(home, post)
    return [(row, words, home.probe(work)) for row, words, work in (
        ("Her record", "400 days", kept.drift),
        ("Her record", "90 days of trust signals", kept.signals),
        ("Her record", "90 days of trust signals and reviews", kept.reviews),
        ("Her record", "6,000 cycles", kept.cycles),
        ("Offers", "6 hours", kept.offers("lateness")),
        ("Offers", "60 days", kept.offers("thanks")),
        ("Perceptions", "3,000", kept.perceptions),
        ("The vault", "300 facts", kept.facts_in_a_file),
        ("Names that Whisper expects", "12", home.hints),
        ("Listening schedule, while the kernel is down", "30 days", home.schedule),
        ("Report of your position", "10 minutes", home.position),
        ("Reading a feed", "2 MB", tools.feed),
        ("Fetching a page", "15 s", tools.slow_page),
        ("Video or podcast", "4 hours", tools.long_video),
        ("Video or podcast", "200 MB", tools.large("sound")),
        ("Video or podcast", "500 MB", tools.large("film")),
        ("Captions", "10 MB", tools.captions),
        ("Downloading sound", "240 s", tools.slow_sound),
        ("Browser's submission", "3,000", tools.long_form),
        ("Browser's submission", "3 tries", tools.busy_site),
        ("Site's answer to a submission", "45 s", tools.slow_site),
        ("MCP server's tools", "200 tools", tools.mcp_tools),
        ("Call to an MCP server", "20,000", tools.mcp_result),
        ("Pictures in a reply", "4", tools.pictures),
        ("Work on a task", "30 rounds", w.Work(home).rounds),
        ("Cache of web results", "50 results", w.Work(home).cached),
        ("Python", "2 calls", w.Work(home).sandboxes),
        ("Downloading sound", "3 downloads", w.Work(home).downloads),
        ("Replay on the dashboard", "100 tasks", w.Work(home).replayed),
        ('Your "yes" to forgetting', "10 minutes", home.forgetting),
        ('"Forget that, take this"', "30 minutes", home.swap),
        ("Copy to ANNIE_NOTIFY_URLS", "1 hour", home.copy),
        ("Forwarding rules", "10 senders", lambda n: post.rules(1, n)),
        ("Forwarding rules", "20 rules", post.rules),
        ("Forwarded mail", "15 MB", post.forwarded_whole),
        ("Lessons about mail", "1,000", post.lessons),
        ("Bills", "800 days", partial(kept.bills, post)),
        ("Mail taken at first", "1,000", post.at_first("INBOX")),
        ("Mail taken at first", "200 sent", post.at_first("Sent")),
        ("Mail kept for an account", "5,000", post.later("INBOX")),
        ("Mail kept for an account", "1,000 sent", post.later("Sent")),
        ("Calendars of an account", "50", post.calendars),
        ("One reading of a calendar", "100,000", post.occurrences),
        ("Late routine", "30 minutes", home.late("heartbeat")),
        ("Late routine", "3 hours for the reflection", home.late("reflection")),
        ("Late routine", "3 hours for the reflection and the review", home.late("review")),
        ("Late routine", "5 hours for the briefing", home.late("briefing")),
        ("Late routine", "5 hours for the briefing and the awakening", home.late("awakening")),
        ("Late routine", "20 hours", home.late("journal")),
        ("Her messages", "14 days", messages.picture),
        ("Answer from a calendar", "370 days", messages.named_event(is_past=False)),
        ("Answer from a calendar", "370 days to either side", messages.named_event(is_past=True)),
        ("Digest", "14 days", messages.digest),
        ("Trial of routine replies", "3 people", messages.trial_people),
        ("Routine reply", "10 a day", messages.routine_replies),
        ("Forwards by a rule", "3 days", messages.forward),
        ("Mail kept for an account", "90 days", post.gone),
        ("Open promise", "14 days", partial(home.promise, is_dated=True)),
        ("Open promise", "30 days", partial(home.promise, is_dated=False)),
        ("Item on a list", "90 days", home.list_item),
        ("Pause after a feed fails", "8 hours", memory.Memory(home).feed_pause),
        ("Search", "200 characters", memory.Memory(home).statement),
        ("Forgotten speech that arrives by another route", "30 s", memory.Memory(home).tied_route),
        ("Journal", "6 with", memory.Memory(home).pages),
        ("Journal", "7 days", memory.Memory(home).look_back),
        ("The vault", "1,000", memory.Memory(home).shadows),
    )]
# fmt: on
