"""An invented day. Each scene names the creatures that it must light, and by which event."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta

import numpy as np
import soundscapes
from day_home import OWNER, Home, support
from day_model import BREAKDOWN, STORY
from day_owner import (
    chat,
    delivered,
    expect,
    finished,
    fragments,
    omi,
    remembered,
    routine,
    speak,
    task,
    text,
    until,
)
from fastapi.responses import HTMLResponse, Response

from annie.core.creatures import Creature

Play = Callable[[Home], Awaitable[None]]
SAM = "Sam Okafor"


@dataclass(frozen=True)
class Scene:
    play: Play
    lights: dict[Creature, str]


SCENES: dict[str, Scene] = {}


def scene(**lights: str) -> Callable[[Play], None]:
    def add(play: Play) -> None:
        by_creature = {Creature[name.upper()]: event for name, event in lights.items()}
        SCENES[play.__name__] = Scene(play, by_creature)

    return add


@scene(hawk="delivery_received", elephant="promise_heard", pythia="promise_checked")
async def last_week(home: Home) -> None:
    """The phone was offline, and now sends the conversations that it kept."""
    for days in range(6, 0, -1):
        morning = home.now.replace(hour=8) - timedelta(days=days)
        await finished(home, morning, fragments((OWNER, "I went for a run.")))
    fern = fragments(
        (OWNER, "I have watered this fern for two years and it has not grown at all."),
        (SAM, "That fern is plastic."),
        (OWNER, "Haha, no wonder it looks so green."),
    )
    await finished(home, home.now - timedelta(hours=26), fern)
    promises = fragments(
        (OWNER, "I'll send Mira the deck tomorrow."), (OWNER, "I'll sort out the shed.")
    )
    await finished(home, home.now - timedelta(days=1), promises)
    await remembered(home, "the shed")


@scene(
    owl="delivery_received",
    starfish="sentences_joined",
    armadillo="speech_passed",
    scribe="segments_stored",
    spider="segments_indexed",
    librarian="speech_understood",
    kraken="entities_resolved",
    nautilus="scope_judged",
    chameleon="repeat_recognised",
)
async def breakfast(home: Home) -> None:
    """Heard live, and then again as Omi's finished conversation."""
    began = home.now
    said = fragments(
        (SAM, "My sister Ines works at Harbour Books."),
        (OWNER, "We need oat milk."),
        (SAM, "The locker code is 4417."),
    )
    await omi(home, "transcript", json={"segments": said})
    await remembered(home, "4417")
    await finished(home, began, said)


@scene(rooster="routine_run", magpie="wonder_chosen", otter="moment_judged")
async def briefing(home: Home) -> None:
    sites, today = support("public_sites"), home.now.date()
    wonder = sites.event(1901, "A lighthouse keeper discovers a new kind of moth.", "Moth")
    home.site.pages[sites.ON_THIS_DAY.format(today)] = sites.on_this_day(wonder)
    home.site.pages["v1/forecast"] = sites.forecast(today)
    await routine(home, "briefing")
    await delivered(home, "best watered plastic")


@scene(narwhal="delivery_received", dragon="audio_transcribed", dolphin="voices_recognised")
async def garden(home: Home) -> None:
    sounds = support("sound")
    await home.voice.post(f"/v1/speakers/{OWNER}", files={"file": sounds.recording("noor_enrols")})
    sound = sounds.pcm("statement") + sounds.hiss(2)
    await omi(home, "audio", params={"sample_rate": 16000}, content=sound)
    await remembered(home, "spare key")


@scene(manta="sound_received")
async def street(home: Home) -> None:
    await speak(home, "/omi/stt", "guest_asks", "museum")


@scene(lyrebird="talk_turn", oracle="memory_asked", mnemosyne="memory_searched")
async def call(home: Home) -> None:
    expect("flower", await speak(home, "/v1/talk", "question", '"reply"'))


@scene(hummingbird="update_received", squirrel="saved", firefly="reply_delivered")
async def shared_link(home: Home) -> None:
    article = f"<title>Bees</title><article><p>{'Bees dance to show the way. ' * 30}</article>"
    home.site.pages["bees"] = HTMLResponse(article)
    await text(home, f"{home.site.url}/bees", "Bees")


@scene(pelican="mail_sent", basilisk="approval")
async def post(home: Home) -> None:
    review = support("calendar_server").event("Review", home.now + timedelta(hours=3))
    home.calendar.put(home.diary, review)
    home.mail.deliver(home.mailbox, "Review", "Could we move the review to Thursday?")
    await home.kernel.post("/v1/accounts/check")
    await text(home, "Reply to Priya and say Thursday works", "Thursday works")
    home.telegram.tap(await text(home, "Send it", "Approve"), "Approve")
    await until("the mail to be sent", lambda: home.smtp.received)


@scene(
    clockwork="task_enqueue",
    golem="tool_complete",
    seahorse="skills_picked",
    eagle="tool_used",
    manticore="tool_used",
    peacock="tool_used",
    pegasus="tool_used",
    djinn="tool_used",
    roc="tool_used",
)
async def errands(home: Home) -> None:
    site, skill = home.site, "---\ndescription: Tides.\ntriggers: [the tide]\n---\nCall search_web."
    (home.settings.home / "skills" / "tides.md").write_text(skill)
    site.results = [{"title": "Tides", "url": f"{site.url}/tides", "content": "High water at six."}]
    expect("High water", await task(home, "Look up the tide for Saturday"))
    expect("I found", await task(home, "Piece together all you know about the spare key"))
    expect("21.0", await task(home, "Work out a quarter of the bill of 84 in Python"))
    expect("3 of lentils", await task(home, "Check the pantry stock of lentils"))
    expect("All is well", await task(home, "Look in my recipes folder for the soup"))
    track = '<track kind="captions" srclang="en" src="/film.vtt">'
    site.pages["film"] = HTMLResponse(f'<title>Bees</title><video src="/film.mp4">{track}</video>')
    site.pages["film.vtt"] = Response("WEBVTT\n\n00:00.000 --> 00:02.000\nBees make honey.\n")
    expect("From the captions", await task(home, f"Summarise this video {site.url}/film"))


@scene(butterfly="nudge_drafted")
async def heartbeat(home: Home) -> None:
    await routine(home, "heartbeat")


@scene(meerkat="sound_recognised", pigeon="message_released")
async def burnt_toast(home: Home) -> None:
    chance = np.random.default_rng(0)
    alarm = soundscapes.as_pcm(soundscapes.in_room(chance, soundscapes.t3(chance)))
    await omi(home, "audio", params={"sample_rate": 16000}, content=alarm)
    await delivered(home, "smoke")


@scene(hedgehog="level_changed", cuttlefish="forgetting_ordered")
async def privacy(home: Home) -> None:
    await chat(home, "Stop listening for an hour")
    expect("4417", await chat(home, "Forget what Sam said about the locker"))
    await chat(home, "Yes")
    await chat(home, "Start listening again")


@scene(ouroboros="conversation_summarised")
async def story(home: Home) -> None:
    """She summarises in a lull, so the owner takes time to read."""
    for chapter in range(10):
        await chat(home, f"{STORY}, part {chapter + 1}")
        await asyncio.sleep(3.5)


@scene(
    tortoise="habits_noticed",
    jellyfish="thought_had",
    nightingale="reflection_written",
    phoenix="journal_kept",
)
async def evening(home: Home) -> None:
    news = fragments(
        (SAM, "I got the job at the observatory!"), (OWNER, "Congratulations, I'm so proud of you.")
    )
    await omi(home, "transcript", json={"segments": news})
    await remembered(home, "so proud")
    for name in ("cycle", "reflection", "review", "journal"):
        await routine(home, name)


@scene(phoenix_ash="self_heal")
async def model_fails(home: Home) -> None:
    await chat(home, BREAKDOWN)


@scene(crab="upkeep_done")
async def night(home: Home) -> None:
    await routine(home, "upkeep")
