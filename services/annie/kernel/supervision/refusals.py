"""Pages that have refused a task. What is blocked is never asked for again."""

from collections import defaultdict

from annie.kernel.approvals.exposure import link_key
from annie.kernel.tools.result import Status, ToolResult

# Another query string may be another page, or the same one in disguise: it gets one try.
_TRIES_A_PATH = 2


def path_of(url: str) -> str:
    return link_key(url.partition("?")[0])


class Refusals:
    def __init__(self) -> None:
        self._by_path: dict[str, dict[str, ToolResult]] = defaultdict(dict)

    def note(self, url: str, result: ToolResult) -> None:
        if result.status is Status.ERROR_BLOCKED and result.error_type in (
            "http_403",
            "block_page",
        ):
            self._by_path[path_of(url)][link_key(url)] = result

    def of(self, url: str) -> ToolResult | None:
        refused = self._by_path[path_of(url)]
        return (
            next(iter(refused.values()))
            if len(refused) >= _TRIES_A_PATH
            else refused.get(link_key(url))
        )
