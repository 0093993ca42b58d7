"""A real HTTPS proxy, set up as docs/deploying.md says."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress

import httpx
import rattler
from filelock import AsyncFileLock

from tests.support.screen import ROOT
from tests.support.world import eventually, free_ports

# Only what keeps it to itself: one port on loopback, and no change to what the machine trusts.
_CONFINED = """{{
    admin off
    persist_config off
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    https_port {port}
    servers {{
        protocols h1 h2
    }}
}}
"""


def documented(language):
    _, section = (ROOT / "docs/deploying.md").read_text().split("## On a phone")
    return re.search(rf"```{language}\n(.*?)```", section, re.S)[1]


@asynccontextmanager
async def open_proxy(settings, folder):
    """Gives the port that stands in for 443."""
    [port] = free_ports(1)
    site = documented("caddyfile").replace(":7860", f":{settings.kernel_port}")
    (folder / "Caddyfile").write_text(_CONFINED.format(port=port) + site)
    program = await _fetch_caddy(settings.cache)
    caddy = await asyncio.create_subprocess_exec(
        program, "run", cwd=folder, env={"HOME": str(folder)}
    )

    async def is_ready():
        """It makes its certificate after it has begun to listen."""
        assert caddy.returncode is None, "Caddy gave up"
        with suppress(httpx.TransportError):
            async with httpx.AsyncClient(verify=False, trust_env=False) as client:
                named = {"sni_hostname": site.split()[0]}
                return await client.get(f"https://127.0.0.1:{port}/health", extensions=named)

    try:
        await eventually(is_ready)
        yield port
    finally:
        if caddy.returncode is None:
            caddy.kill()
        await caddy.wait()


async def _fetch_caddy(cache):
    prefix = cache / "caddy2"
    async with AsyncFileLock(cache / "caddy.lock"):
        if not (prefix / "installed").exists():
            gateway = rattler.Gateway(cache_dir=cache / "conda" / "index")
            virtual = rattler.VirtualPackage.detect()
            records = await rattler.solve(
                ["conda-forge"], ["caddy 2.*"], gateway, virtual_packages=virtual
            )
            packages = cache / "conda" / "packages"
            await rattler.install(records, prefix, cache_dir=packages, show_progress=False)
            (prefix / "installed").touch()
    return prefix / "bin" / "caddy"
