"""Who spoke each row, when, and next to which others: held in memory, without the words."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from annie.core.wire.inbox import SAVED

Rows = NDArray[np.int64]
Entries = NDArray[np.void]
Period = tuple[float, float]
Item = TypeVar("Item", bound=np.generic)

NO_ROW = -1

# Each field's type, and how the segments table gives it. Names are stood for by their hashes.
FIELDS = {
    "row": ("i8", "row"),
    "change": ("i8", "change"),
    "time": ("f8", "date_part('epoch', said_at)"),
    "conversation": ("i8", "hashtextextended(conversation, 0)"),
    "speaker": ("i8", "hashtextextended(coalesce(speaker, ''), 0)"),
    "is_owner": ("?", "is_owner"),
    "family": ("?", "scope = 'family'"),
    "saved": ("?", f"starts_with(source, '{SAVED}')"),
    "length": ("i4", "length(text)"),
}
ENTRY = np.dtype([(name, kind) for name, (kind, _) in FIELDS.items()])
ENTRY_COLUMNS = ", ".join(column for _, column in FIELDS.values())

_COPIED = ("change", "time", "conversation", "speaker", "is_owner", "saved", "length")


class Catalog:
    def __init__(self, entries: Entries) -> None:
        size = int(entries["row"].max(initial=0)) + 1
        kinds = {name: FIELDS[name][0] for name in _COPIED}
        kinds |= {"known": "?", "previous": "i4", "next": "i4"}
        self._columns = {name: np.zeros(size, kind) for name, kind in kinds.items()}
        self._turns: dict[int, array[int]] = defaultdict(lambda: array("i"))
        self._fill(entries)
        order = np.lexsort((entries["row"], entries["time"], entries["conversation"]))
        rows, conversations = entries["row"][order], entries["conversation"][order]
        follows = conversations[1:] == conversations[:-1]
        self["previous"][rows[1:][follows]] = rows[:-1][follows]
        self["next"][rows[:-1][follows]] = rows[1:][follows]
        for turns in np.split(rows.astype(np.intc), np.flatnonzero(~follows) + 1):
            if len(turns):
                self._turns[int(self["conversation"][turns[0]])].frombytes(turns.tobytes())

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self._columns[column]

    def add(self, entries: Entries) -> None:
        """The rows must not be in the catalog."""
        size = int(entries["row"].max(initial=0)) + 1
        self._columns = {name: grown(column, size) for name, column in self._columns.items()}
        self._fill(entries)
        for row, conversation in entries[["row", "conversation"]].tolist():
            turns = self._turns[conversation]
            place = self._place(turns, row)
            turns.insert(place, row)
            if place > 0:
                self._link(turns[place - 1], row)
            if place + 1 < len(turns):
                self._link(row, turns[place + 1])

    def remove(self, rows: Rows) -> None:
        for row in rows[self.holds(rows)].tolist():
            turns = self._turns[int(self["conversation"][row])]
            del turns[self._place(turns, row)]
            self._link(self["previous"][row], self["next"][row])
            self["known"][row] = False

    def during(self, period: Period | None) -> Rows:
        within = self["known"]
        if period:
            within = within & (self["time"] >= period[0]) & (self["time"] < period[1])
        return np.flatnonzero(within)

    def holds(self, rows: Rows, period: Period | None = None) -> NDArray[np.bool_]:
        held: NDArray[np.bool_] = (rows >= 0) & (rows < len(self["known"]))
        held &= self["known"].take(rows, mode="clip")
        if period:
            times = self["time"].take(rows, mode="clip")
            held &= (times >= period[0]) & (times < period[1])
        return held

    def agrees_with(self, entries: Entries) -> bool:
        rows = entries["row"]
        return bool(self.holds(rows).all()) and all(
            np.array_equal(self[name][rows], entries[name]) for name in _COPIED
        )

    def spoken_by(self, speakers: set[int], rows: Rows) -> NDArray[np.bool_]:
        spoken, theirs = self["speaker"][rows], np.zeros(len(rows), bool)
        for speaker in speakers:
            theirs |= spoken == speaker
        return theirs

    def beside(self, rows: Rows, side: str) -> Rows:
        """The `previous` or `next` turn of each."""
        return np.where(rows == NO_ROW, NO_ROW, self[side][rows]).astype(np.int64)

    def _fill(self, entries: Entries) -> None:
        rows = entries["row"]
        for name in _COPIED:
            self[name][rows] = entries[name]
        self["known"][rows] = True
        self["previous"][rows] = self["next"][rows] = NO_ROW

    def _place(self, turns: "array[int]", row: int) -> int:
        times = self["time"]
        if turns and (times[turns[-1]], turns[-1]) < (times[row], row):
            return len(turns)
        return bisect_left(turns, (times[row], row), key=lambda turn: (times[turn], turn))

    def _link(self, earlier: int, later: int) -> None:
        if earlier != NO_ROW:
            self["next"][earlier] = later
        if later != NO_ROW:
            self["previous"][later] = earlier


def grown(items: NDArray[Item], size: int) -> NDArray[Item]:
    """`items` with room for at least `size`, in steps that keep growth linear."""
    if size <= len(items):
        return items
    larger = np.zeros((max(size, len(items) * 5 // 4), *items.shape[1:]), items.dtype)
    larger[: len(items)] = items
    return larger
