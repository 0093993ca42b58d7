"""What ranking needs to know about every row, held in memory without its words."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.int64]
Item = TypeVar("Item", bound=np.generic)

NO_ROW = -1

ENTRY_COLUMNS = """
    row, date_part('epoch', said_at), conversation, speaker, is_owner, scope = 'family',
    length(text), right(text, 1) IN ('?', '？')
"""


class Entry(NamedTuple):
    row: int
    time: float
    conversation: str
    speaker: str | None
    is_owner: bool
    family: bool
    length: int
    asks: bool


@dataclass(frozen=True)
class Limits:
    """What a search may see."""

    family_only: bool = False
    period: tuple[float, float] | None = None


_COLUMNS = np.dtype(
    [
        ("known", "?"),
        ("time", "f8"),
        ("conversation", "i4"),
        ("speaker", "i4"),
        ("is_owner", "?"),
        ("family", "?"),
        ("length", "i4"),
        ("asks", "?"),
        ("previous", "i4"),
        ("next", "i4"),
    ]
)


class Catalog:
    def __init__(self) -> None:
        self.rows = np.zeros(0, _COLUMNS)
        self.speakers: dict[str | None, int] = {None: 0}
        self._size = 0
        self._conversations: dict[str, int] = {}
        self._turns: dict[int, array[int]] = defaultdict(lambda: array("i"))

    def put(self, entry: Entry) -> None:
        self.rows = grown(self.rows, entry.row + 1)
        self._size = max(self._size, entry.row + 1)
        if self.rows["known"][entry.row]:
            self._unlink(entry.row)
        conversation = self._conversations.setdefault(entry.conversation, len(self._conversations))
        speaker = self.speakers.setdefault(entry.speaker, len(self.speakers))
        self.rows[entry.row] = (True, entry.time, conversation, speaker, *entry[4:], NO_ROW, NO_ROW)
        turns = self._turns[conversation]
        place = self._place(turns, entry.row)
        turns.insert(place, entry.row)
        if place > 0:
            self._link(turns[place - 1], entry.row)
        if place + 1 < len(turns):
            self._link(entry.row, turns[place + 1])

    def allowed(self, limits: Limits) -> Rows | None:
        """None stands for every row."""
        if limits == Limits():
            return None
        return np.flatnonzero(_within(self.rows[: self._size], limits))

    def visible(self, rows: Rows, limits: Limits) -> NDArray[np.bool_]:
        exists = (rows >= 0) & (rows < self._size)
        exists[exists] = _within(self.rows[rows[exists]], limits)
        return exists

    def _place(self, turns: "array[int]", row: int) -> int:
        times = self.rows["time"]
        if turns and (times[turns[-1]], turns[-1]) < (times[row], row):
            return len(turns)
        return bisect_left(turns, (times[row], row), key=lambda turn: (times[turn], turn))

    def _unlink(self, row: int) -> None:
        turns = self._turns[int(self.rows["conversation"][row])]
        del turns[self._place(turns, row)]
        self._link(self.rows["previous"][row], self.rows["next"][row])

    def _link(self, earlier: int, later: int) -> None:
        if earlier != NO_ROW:
            self.rows["next"][earlier] = later
        if later != NO_ROW:
            self.rows["previous"][later] = earlier


def grown(items: NDArray[Item], size: int) -> NDArray[Item]:
    """`items` with room for at least `size`, in steps that keep growth linear."""
    if size <= len(items):
        return items
    larger = np.zeros((max(size, len(items) * 3 // 2), *items.shape[1:]), items.dtype)
    larger[: len(items)] = items
    return larger


def _within(entries: NDArray[np.void], limits: Limits) -> NDArray[np.bool_]:
    within: NDArray[np.bool_] = entries["known"].copy()
    if limits.family_only:
        within &= entries["family"]
    if limits.period:
        within &= (entries["time"] >= limits.period[0]) & (entries["time"] < limits.period[1])
    return within
