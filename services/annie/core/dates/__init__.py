"""Coming days and times, as they are said in English: "by Friday", "half past five"."""

from annie.core.dates.reading import When, find_when, find_whens, without_when
from annie.core.dates.walls import wall_time

__all__ = ["When", "find_when", "find_whens", "wall_time", "without_when"]
