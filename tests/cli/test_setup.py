import asyncio

import httpx
import pytest
from fastapi import FastAPI, Request, Response

from annie.cli.processes.names import SERVICES
from annie.cli.processes.roster import fingerprint
from annie.core.home import open_home, save_settings
from tests.support.world import eventually


def tunnel(port, only):
    app = FastAPI()

    @app.api_route("/{path:path}", methods=["GET", "POST"])
    async def forward(path: str, request: Request):
        if not path.startswith(only):
            return Response(status_code=404)
        async with httpx.AsyncClient() as http:
            url = f"http://127.0.0.1:{port}/{path}"
            reply = await http.request(request.method, url, content=await request.body())
        return Response(reply.content, reply.status_code)

    return app


async def test_each_answer_is_tested_before_it_is_saved(world, home, telegram, model):
    wide = await world.serve(tunnel(home.ports["voice"], only=""))
    narrow = await world.serve(tunnel(home.ports["voice"], only="omi/"))
    answers = [
        "Noor",
        *("Mars/Olympus", "europe/lisbon"),
        *("1:wrong", telegram.token),
        *("local", f"{model.url}/nowhere", "", "some-model"),
        *("local", f"{model.url}/v1", "", ""),
        *(wide, f"{narrow}/omi", "y"),
    ]
    setup = asyncio.create_task(
        asyncio.to_thread(
            home.annie,
            "setup",
            input="\n".join(answers) + "\n",
            ANNIE_TELEGRAM_URL=world.settings.telegram_url,
        )
    )
    await eventually(lambda: home.settings.public_url or setup.done(), 200)
    url = f"{narrow}/omi/{home.settings.omi_secret.get_secret_value()}/transcript"
    async with httpx.AsyncClient() as http:
        while not setup.done():
            await http.post(url, json=[{"text": "First words.", "start": 0, "end": 1}])
            await asyncio.wait([setup], timeout=1)

    printed = setup.result().stdout
    await asyncio.to_thread(home.down)
    assert setup.result().returncode == 0, setup.result().stderr
    for expected in [
        "'Mars/Olympus' is not a time zone",
        "Telegram refuses the token",
        "https://t.me/invented_annie_bot?start=",
        "no such model",
        "The model says: Hello from the stand-in.",
        "exposes all of voice's routes",
        url,
        "Annie heard: “First words.”",
    ]:
        assert expected in printed
    saved = home.settings
    assert (saved.owner, saved.timezone, saved.llm_model) == ("Noor", "Europe/Lisbon", "stand-in")
    assert saved.telegram_token.get_secret_value() == telegram.token


@pytest.mark.parametrize(
    ("change", "restarted"),
    [
        ({"public_url": "https://annie.example"}, ["voice"]),
        ({"telegram_owner": 5}, ["telegram"]),
        ({"owner": "Noor"}, list(SERVICES)),
    ],
)
def test_an_answer_restarts_only_the_services_that_read_it(tmp_path, change, restarted):
    before = open_home(tmp_path)
    save_settings(tmp_path, change)
    after = open_home(tmp_path)

    assert [s for s in SERVICES if fingerprint(s, before) != fingerprint(s, after)] == restarted
