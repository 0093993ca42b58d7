"""Annie's typed client. Only the names here are public; every submodule is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from annie._public import *  # noqa: F403
else:
    # Every process of hers passes through here, and few of them need the client.
    def __getattr__(name: str) -> object:
        return getattr(import_module("annie._public"), name)

    def __dir__() -> list[str]:
        return import_module("annie._public").__all__
