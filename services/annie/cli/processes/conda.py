"""Programs from conda-forge, installed once into the cache that all homes share."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from annie.core.errors import AnnieError, aside


def is_installed(prefix: Path) -> bool:
    return (prefix / "installed").exists()


def install(prefix: Path, packages: Sequence[str], what: str, otherwise: str) -> None:
    """`prefix` is a folder of the cache. `otherwise` says how the owner can do without."""
    # The programs have their folder's path built in, so they cannot be installed and then moved.
    if is_installed(prefix):
        return
    import rattler  # Slow to import, and needed on first run only.

    cache = prefix.parent

    async def fetch() -> None:
        virtual = rattler.VirtualPackage.detect()
        gateway = rattler.Gateway(cache_dir=cache / "conda" / "index", show_progress=True)
        records = await rattler.solve(["conda-forge"], packages, gateway, virtual_packages=virtual)
        await rattler.install(records, prefix, cache_dir=cache / "conda" / "packages")

    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "servers.lock"):
            if not is_installed(prefix):  # Another home may have just done it.
                asyncio.run(fetch())
            (prefix / "installed").touch()
    except Exception as error:
        raise AnnieError(
            f"Could not install {what} from conda-forge into {cache}{aside(error)}. "
            f"Check the connection and run this again, or {otherwise}."
        ) from error
