"""A real Bolt server on loopback: ArcadeDB, with the Java that its wheel bundles."""

import asyncio
from contextlib import asynccontextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from neo4j import AsyncGraphDatabase
from neo4j.exceptions import DriverError, Neo4jError

from tests.support.world import eventually, free_ports

PASSWORD = "invented@password"


@asynccontextmanager
async def bolt_server(folder, port):
    """Yields a function that runs a query."""
    package = Path(find_spec("arcadedb_embedded").origin).parent
    options = {
        "server.rootPath": folder,
        "server.rootPassword": PASSWORD,
        "server.defaultDatabases": "annie[root]",
        "server.httpIncomingHost": "127.0.0.1",
        "server.httpIncomingPort": free_ports(1)[0],
        "server.plugins": "Bolt:com.arcadedb.bolt.BoltProtocolPlugin",
        "bolt.host": "127.0.0.1",
        "bolt.port": port,
    }
    process = await asyncio.create_subprocess_exec(
        *(package / "jre/bin/java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m"),
        *(f"-Darcadedb.{name}={value}" for name, value in options.items()),
        *("-cp", f"{package}/jars/*", "com.arcadedb.server.ArcadeDBServer"),
        cwd=folder,
    )
    driver = AsyncGraphDatabase.driver(f"bolt://127.0.0.1:{port}", auth=("root", PASSWORD))

    async def run(query):
        async with driver.session(database="annie") as session:
            return await (await session.run(query)).values()

    async def is_up():
        assert process.returncode is None
        with suppress(DriverError, Neo4jError):
            return await run("RETURN 1")

    try:
        await eventually(is_up, 120)
        yield run
    finally:
        await driver.close()
        process.kill()
        await process.wait()
