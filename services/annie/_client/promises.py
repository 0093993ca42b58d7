from collections.abc import Iterator
from datetime import datetime
from itertools import count
from typing import Literal

from annie._client.connection import Connection
from annie.core.clients import (
    fields,
    list_path,
    promise_path,
)
from annie.core.wire.fields import MAX_PAGE, Scope
from annie.core.wire.lists import (
    GROCERIES,
    ListChange,
    ListChanged,
    ListItem,
    ListQuery,
    SharedList,
)
from annie.core.wire.promises import (
    NewPromise,
    Promise,
    PromiseChange,
    PromiseQuery,
    Promises,
    PromiseState,
)


class PromisesAndLists(Connection):
    def promises(
        self, state: PromiseState | Literal["all"] = "open", *, now: datetime | None = None
    ) -> Iterator[Promise]:
        """Open promises, the most urgent first; or those in another state, newest first."""
        for offset in count(0, MAX_PAGE):
            query = fields(PromiseQuery(state=state, now=now, limit=MAX_PAGE, offset=offset))
            page = self._call(Promises, "context", "GET", "/v1/promises", params=query).promises
            yield from page
            if len(page) < MAX_PAGE:
                return

    def add_promise(self, promise: NewPromise) -> Promise:
        """Add a promise that she did not hear."""
        return self._call(Promise, "context", "POST", "/v1/promises", json=fields(promise))

    def change_promise(self, promise_id: str, change: PromiseChange) -> Promise:
        """Close, reopen, dismiss, move or snooze a promise."""
        path = promise_path(promise_id)
        return self._call(Promise, "context", "PATCH", path, json=fields(change))

    def list_items(
        self, name: str = GROCERIES, *, scope: Scope | None = None, now: datetime | None = None
    ) -> list[ListItem]:
        """What is on a shared list, the longest wanted first."""
        query = fields(ListQuery(scope=scope, now=now, limit=MAX_PAGE))
        return self._call(SharedList, "context", "GET", list_path(name), params=query).items

    def change_list(self, change: ListChange, name: str = GROCERIES) -> ListChanged:
        """Add items to a shared list, remove some, or clear it."""
        return self._call(ListChanged, "context", "POST", list_path(name), json=fields(change))
