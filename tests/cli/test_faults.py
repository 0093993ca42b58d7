"""The short fault run: `kill -9` every process while work pours in by every door."""

import random

from tests.support.faults.judging import judge
from tests.support.faults.troubles import PROCESSES, troubled
from tests.support.sound import bursts, hiss, pcm


async def test_nothing_acknowledged_is_lost_and_no_action_doubles(home):
    order = random.Random(1).sample(PROCESSES, len(PROCESSES))
    async with troubled(home) as troubles:
        load = troubles.load
        async with load.running():
            for names in (order[:3], order[3:5], order[5:]):
                if "voice" in names:
                    for burst in bursts(pcm("statement") + hiss(1)):
                        sound = {"content": burst, "params": {"sample_rate": 16_000}}
                        await load.call("POST", home.omi_url("audio"), **sound)
                await troubles.kill(*names)
        faults, figures = await judge(load, 120)

        assert faults == []
        assert figures["decisions"] == figures["tasks"] > 0
        heard = [one for one in await load.listed("context", "segments") if "key" in one["text"]]
        assert [one["source"] for one in heard] == ["omi-audio"]
        *_, latest = (text for text in load.said if text.startswith("Batch"))
        found = await load.call("GET", "context/v1/search", params={"q": latest})
        assert latest in [one["text"] for one in found["results"]]
        question = {"message": "Where is the spare key?"}
        [cited, *_] = (await load.call("POST", "kernel/v1/chat", json=question))["citations"]
        assert cited["id"] == heard[0]["id"]
