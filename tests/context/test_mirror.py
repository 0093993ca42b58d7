from urllib.parse import quote

from tests.support.bolt import PASSWORD, bolt_server
from tests.support.findings import claim, firm, hear, person, turn
from tests.support.world import eventually, free_ports

FACTS = """
    MATCH (s:AnnieEntity)-[:HAS_FACT]->(f:AnnieFact) OPTIONAL MATCH (f)-[:ABOUT]->(o:AnnieEntity)
    RETURN s.name, f.value, o.name, f.state ORDER BY f.value
"""
TRICK = "x'}) DETACH DELETE s //"


async def test_the_mirror_catches_up_after_an_outage_and_follows_deletions(world, tmp_path):
    [port] = free_ports(1)
    world.configure(neo4j_url=f"bolt://root:{quote(PASSWORD)}@127.0.0.1:{port}/annie")
    ivo = person("Ivo")
    move = turn("Ivo joined Birch", claim(ivo, "works_at", firm("Birch")), day=1)
    await world.start("context")
    await hear(world, turn("Ivo is at Acme", claim(ivo, "works_at", firm("Acme"))), move)
    await world.settle()  # A mirror that is down holds nothing up.

    async with bolt_server(tmp_path, port) as run:

        async def shows(*expected):
            async def is_level():
                return await run(FACTS) == list(expected)

            await eventually(is_level)

        await shows(["Ivo", "Acme", "Acme", "outdated"], ["Ivo", "Birch", "Birch", "current"])
        await world.context.delete(f"/v1/segments/{move[0]['id']}")
        await hear(world, turn(TRICK, claim(ivo, "likes", TRICK)))
        level = ["Ivo", "Acme", "Acme", "current"], ["Ivo", TRICK, None, "current"]
        await shows(*level)
        assert await run("MATCH (e:AnnieEntity) RETURN e.name ORDER BY e.name") == [
            ["Acme"],
            ["Ivo"],
        ]

        await world.stop("context")
        await run("MATCH (n) DETACH DELETE n")
        await world.start("context")
        await shows(*level)
        await world.stop("context")
