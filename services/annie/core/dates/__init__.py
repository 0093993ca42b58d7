"""Coming days and times, as they are said in English: "by Friday", "half past five"."""

from annie.core.dates.reading import When, find_when, find_whens, without_when

__all__ = ["When", "find_when", "find_whens", "without_when"]
