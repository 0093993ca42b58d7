import json

from annie.context.graph.traces import people_called, traces_of
from annie.context.rebuild import rebuild
from annie.context.service import MIGRATIONS
from annie.core.database import open_database
from tests.support.findings import (
    ME,
    claim,
    entities,
    facts,
    firm,
    get,
    hear,
    mention,
    person,
    place,
    turn,
    unnamed,
)


def naming(*names, **segment):
    return turn(" and ".join(names), *(mention(person(name)) for name in names), **segment)


async def test_aliases_gather_and_doubtful_names_stay_apart(world):
    await world.start("context")
    names = ["Mira", "Mira Shah", "Meera", "Mara", "Otto uncle", "Otto Lind", "Noor", "Speaker 2"]
    await hear(world, *map(naming, names), turn("Mira", mention(firm("Mira"))))
    await hear(world, naming("Sam Reyes", conversation="lunch"), naming("Sam Okafor"))
    await hear(world, naming("Sam", conversation="lunch"), naming("Sam"), naming("Sam"))

    found = await entities(world)

    assert {name: (one["aliases"], one["mentions"]) for name, one in found.items()} == {
        "Mira Shah": (["Mira", "Meera"], 4),
        "Mara": ([], 1),
        "Otto Lind": (["Otto uncle"], 2),
        "Noor Haddad": (["Noor"], 1),
        "Sam Reyes": (["Sam"], 2),
        "Sam Okafor": ([], 1),
        "Sam": ([], 2),
    }
    assert found["Mira Shah"]["type"] == "person"
    assert list(await entities(world, q="myra")) == ["Mira Shah"]
    assert not await entities(world, q="%")


async def test_a_merge_keeps_the_name_it_was_made_into_unless_the_other_is_full(world):
    await world.start("context")
    pairs = {"Mel": "Melanie", "Bob Ek": "Robert"}
    likes = [(name, what) for name in pairs for what in ("jazz", "tea")]
    likes += [(name, "chess") for name in pairs.values()]
    await hear(world, *(turn(f"{a} likes {b}", claim(person(a), "likes", b)) for a, b in likes))
    found = await entities(world)

    for common, rare in pairs.items():
        merge = f"/v1/entities/{found[common]['id']}/merge"
        await world.context.post(merge, json={"into": found[rare]["id"]})

    assert set(await facts(world)) == {
        f"{name} likes {what}" for name in ("Melanie", "Bob Ek") for _, what in likes
    }


async def test_merges_splits_and_renamings_survive_a_rebuild_and_a_revision(world):
    await world.start("context")
    both = turn("Bea knows Trixie", claim(person("Bea"), "friend", person("Trixie")))
    nurse = turn("Bea is a nurse", claim(person("Bea"), "job", "nurse"))
    await hear(world, both, nurse, turn("Trixie sings", claim(person("Trixie"), "likes", "song")))
    before, found = await facts(world), await entities(world)
    bea, trixie = (f"/v1/entities/{found[name]['id']}" for name in ("Bea", "Trixie"))

    merged = await world.context.post(f"{trixie}/merge", json={"into": found["Bea"]["id"]})
    assert await facts(world) == {"Bea works as a nurse": "current", "Bea likes song": "current"}
    assert (await world.context.get(trixie)).json() == merged.json()
    await world.context.post(f"{bea}/split", json={"aliases": ["trixie"]})
    assert await facts(world) == before

    other = (await world.context.post(f"{bea}/split", json={"segments": [nurse[0]["id"]]})).json()
    await hear(world, (nurse[0] | {"text": "Bea is a nurse now"}, nurse[1]))
    await world.context.patch(f"/v1/entities/{other['id']}", json={"name": "Nurse Bea"})
    assert (await world.context.post(f"{bea}/split", json={"aliases": ["Bea"]})).status_code == 422
    after = await get(world, "entities"), await get(world, "facts")
    assert "Nurse Bea works as a nurse" in await facts(world)
    await world.stop("context")
    await rebuild(world.settings, world.clock, world.embedder, lambda *_: None)
    await world.start("context")
    assert (await get(world, "entities"), await get(world, "facts")) == after


async def test_scores_fade_and_revive_and_evergreen_facts_stay(world):
    await world.start("context")
    job = claim(person("Ivo"), "works_at", firm("Acme"))
    await hear(world, turn("Ivo is at Acme", job), turn("Ada", claim(ME, "sister", person("Ada"))))
    world.clock.advance(days=60)

    scores = {name: one["score"] for name, one in (await entities(world)).items()}

    assert scores == {"Ivo": 0.25, "Acme": 0.25, "Ada": 1, "Noor Haddad": 1}
    assert (await entities(world, now="2026-04-01T09:00"))["Ivo"]["score"] == 0.5
    assert set(await entities(world, unprompted=True)) == {"Ada", "Noor Haddad"}
    assert list(await facts(world, unprompted=True)) == ["Ada is Noor Haddad's sister"]
    await hear(world, turn("Ivo is still at Acme", job, day=60))
    assert len(await facts(world, unprompted=True)) == 2


async def test_a_placeholder_keeps_its_links_when_its_name_arrives(world):
    await world.start("context")
    tonight, it = unnamed("a bistro for tonight", "place"), unnamed("the bistro", "place")
    await hear(
        world,
        turn("Ivo suggested a bistro", claim(person("Ivo"), "recommended", tonight)),
        turn("My sister is a pilot", claim(unnamed("my sister"), "job", "pilot")),
        turn("My sister is a vet", claim(unnamed("my sister"), "job", "vet"), speaker="Ivo"),
    )
    assert (await entities(world))["a bistro for tonight"]["placeholder"]

    naming_it = claim(it, "named", place("Lupo"), confidence=1)
    await hear(world, turn("Lupo is new", mention(place("Lupo")), day=-9))
    await hear(world, turn("The bistro is Lupo", naming_it, day=1))
    await hear(world, turn("My sister Ada rang", claim(ME, "sister", person("Ada")), day=40))
    await hear(world, turn("The bistro is in Graz", claim(it, "located_in", "Graz"), day=40))

    assert set(await facts(world)) == {
        "Ivo recommended Lupo",
        "The bistro is in Graz",
        "Ada is Noor Haddad's sister",
        "Ada works as a pilot",
        "Ivo's sister works as a vet",
    }
    lupo = await get(world, f"entities/{(await entities(world))['Lupo']['id']}")
    assert [(link["name"], link["direction"]) for link in lupo["links"]] == [("Ivo", "in")]
    assert len((await get(world, "entities", q="Lupo"))["entities"]) == 1
    assert [said["quote"] for said in lupo["facts"][0]["lent_by"]] == ["The bistro is Lupo"]

    await world.context.post(f"/v1/entities/{lupo['id']}/split", json={"aliases": ["the bistro"]})
    assert "Ivo recommended Lupo" not in await facts(world)


async def test_the_family_reaches_nothing_private(world):
    await world.start("context")
    secret = turn(
        "Ivo Brandt, the mole, joined Umbra",
        claim(person("Ivo Brandt"), "works_at", firm("Umbra")),
        claim(unnamed("the mole"), "named", person("Ivo Brandt")),
        day=30,
    )
    lent = claim(person("Ivo"), "lives_in", place("Graz"), rests_on=[secret[0]["id"]])
    await hear(
        world,
        turn("Ivo is at Acme", claim(person("Ivo"), "works_at", firm("Acme")), scope="family"),
        secret,
        turn("He lives there", lent, scope="family", day=30),
        turn("The mole sings", claim(unnamed("the mole"), "plays", "song"), scope="family", day=30),
    )
    world.clock.advance(days=30)
    everything = await entities(world)

    seen = await entities(world, scope="family")

    assert {name: (one["aliases"], one["score"]) for name, one in seen.items()} == {
        "Ivo": ([], 0.5),
        "Acme": ([], 0.5),
        "the mole": ([], 1),
    }
    assert await facts(world, scope="family") == {
        "Ivo works at Acme": "current",
        "The mole plays song": "current",
    }
    assert (await facts(world))["Ivo Brandt works at Acme"] == "outdated"
    for query in ({"q": "Brandt"}, {"called": "Umbra"}):
        assert not await entities(world, scope="family", **query)
    hidden = f"/v1/entities/{everything['Umbra']['id']}?scope=family"
    assert (await world.context.get(hidden)).status_code == 404


async def test_forgetting_leaves_the_graph_as_if_the_words_were_never_said(world):
    await world.start("context")
    await hear(world, turn("Ivo is at Acme", claim(person("Ivo"), "works_at", firm("Acme"))))
    await world.settle()
    before = await get(world, "entities"), await get(world, "facts", state="all")
    move = turn("Ivo Brandt joined Umbra", claim(person("Ivo Brandt"), "works_at", firm("Umbra")))
    lent = claim(person("Ivo Brandt"), "likes", "it", rests_on=[move[0]["id"]])
    await hear(world, move, turn("He likes it", lent), naming("Umbrella"))
    found = await entities(world)
    merge = f"/v1/entities/{found['Umbrella']['id']}/merge"
    await world.context.post(merge, json={"into": found["Umbra"]["id"]})
    async with open_database(world.settings, "context", MIGRATIONS) as pool:
        [ivo] = await people_called(pool, "ivo")
        segments, names = await traces_of(pool, ivo.id)
        doomed, _ = await traces_of(pool, found["Umbra"]["id"])
    assert (len(segments), names) == (3, ["Ivo", "Ivo Brandt"])

    await world.context.post("/v1/forget", json={"segments": doomed, "confirm": True})

    assert (await get(world, "entities"), await get(world, "facts", state="all")) == before
    for table in ("mentions", "names", "claims"):
        rows = json.dumps([*map(dict, await world.sql(f"TABLE context.{table}"))], default=str)
        assert "umbra" not in rows.lower() and "brandt" not in rows.lower()
    await world.stop("context")
    await rebuild(world.settings, world.clock, world.embedder, lambda *_: None)
    await world.start("context")
    assert (await get(world, "entities"), await get(world, "facts", state="all")) == before
