"""The checks of what her tasks work with."""

import asyncio
import socket
from functools import partial

from annie import Annie
from annie.cli.doctor.report import Advice, Checks, raising
from annie.core.clock import SystemClock
from annie.core.errors import AnnieError
from annie.core.settings import SETTINGS_FILE, Settings
from annie.core.wire.mcp import McpServer

_NEO4J_SECONDS = 15


def check_skills(settings: Settings) -> str:
    with Annie(settings.home) as annie:
        found = annie.skills()
    if found.broken:
        raise AnnieError(" ".join(one.line() for one in found.broken))
    return f"{len(found.skills)} can be read"


def mcp_checks(settings: Settings) -> Checks:
    """The kernel holds the connections, and a second copy of a server could disturb the first."""
    if not (settings.kernel_url or (settings.home / "mcp.json").exists()):
        return
    with Annie(settings.home) as annie:
        found = annie.mcp_servers()
    for server in found.servers:
        if server.state != "failed":  # Then it is among the problems.
            yield f"mcp {server.name}", partial(_mcp_server, server)
    for problem in found.problems:
        yield "mcp", raising(AnnieError(problem))


def _mcp_server(server: McpServer) -> str:
    if server.state == "starting":
        raise Advice("It is still starting. `annie mcp servers` shows when it is ready.")
    return f"connected, with {len(server.tools)} tools"


def check_neo4j(settings: Settings) -> str:
    from annie.context.mirror.bolt import open_bolt

    async def count() -> int:
        async with asyncio.timeout(_NEO4J_SECONDS), open_bolt(settings.neo4j_url or "") as bolt:
            return int((await bolt.run("MATCH (e:AnnieEntity) RETURN count(e)"))[0][0])

    try:
        return f"holds {asyncio.run(count()):,} entities"
    except (AnnieError, TimeoutError) as error:
        raise AnnieError(
            f"{str(error) or 'It does not answer.'} Start the server, or correct the address, "
            "password and database in ANNIE_NEO4J_URL."
        ) from None


def check_sandbox(settings: Settings) -> str:
    from annie.kernel.tools.python import Limits, run_python

    run = partial(run_python, now=SystemClock().now(), timezone=settings.timezone, limits=Limits())
    mend = "Install Annie again, to mend the package pydantic-monty."
    if asyncio.run(run("print(6 * 7)")).data != "42":
        raise AnnieError(f"It cannot calculate. {mend}")
    if asyncio.run(run(f"open({str(settings.home / SETTINGS_FILE)!r}).close()")).worked:
        raise AnnieError(f"It can open her files. {mend}")
    return "calculates, and cannot open her files"


def check_browser(settings: Settings) -> str:
    from annie.kernel.tools.browser.chromium import open_chromium
    from annie.kernel.tools.browser.trouble import Trouble

    async def render() -> str:
        # A proxy that takes no connection, so that Chromium reaches nothing.
        with socket.socket() as proxy:
            proxy.bind(("127.0.0.1", 0))
            async with open_chromium(settings.chromium, proxy.getsockname()) as browser:
                page = await browser.new_page()
                await page.set_content("<script>document.write(6 * 7)</script>")
                if await page.inner_text("body") != "42":
                    raise AnnieError("Chromium starts, but shows no page. Install it again.")
                return browser.version

    try:
        return f"Chromium {asyncio.run(render())} shows a page"
    except Trouble as trouble:
        is_absent = "no Chromium" in trouble.result.data and not settings.chromium
        raise (Advice if is_absent else AnnieError)(trouble.result.data) from None
