"""When she reached out, by day and by the owner's hour, as an SVG."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

_LEFT, _TOP, _WIDE, _HIGH, _BARS = 56, 70, 720, 336, 90
_COLOURS = {"open_loop": "#0072b2", "association": "#d55e00", "article": "#009e73"}
_UPSETS = {"zone": "new zone", "clock": "set back"}
_KEY = "Day. Ticks are restarts; lines are changes of zone and of the clock."


def plot(script: Any, record: Any) -> str:
    hers = [one for one in record.sent if one.kind == "cycle"]
    width, height = _LEFT + _WIDE + _BARS + 44, _TOP + _HIGH + 62
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        'font-family="Inter, sans-serif" font-size="12" fill="#333">',
        _box(0, 0, width, height, "#fff"),
        _text(_LEFT, 22, f"When she reached out, in {script.days} simulated days", size=15),
        *_frame(script, record),
        *(
            _dot(_x(script, one.lived), _y(one.local.hour + one.local.minute / 60), one.reason)
            for one in hers
        ),
        *_hours(Counter(one.local.hour for one in hers)),
    ]
    for place, reason in enumerate(_COLOURS):
        left = _LEFT + 420 + 105 * place
        parts += [_dot(left, 18, reason), _text(left + 9, 22, reason.replace("_", " "))]
    return "\n".join([*parts, "</svg>\n"])


def _frame(script: Any, record: Any) -> Iterator[str]:
    bottom = _TOP + _HIGH
    for start, end in ((0, 7), (21, 24)):
        yield _box(_LEFT, _y(start), _WIDE, _y(end) - _y(start), "#eceff4")
    yield _text(_LEFT + 6, _y(3.5), "night")
    for stretch in script.ignoring:
        left, right = (
            _x(script, timedelta(min(day, script.days))) for day in (stretch.start, stretch.stop)
        )
        if left < right:
            yield _box(left, _y(7), right - left, _y(21) - _y(7), "#fdf0d5")
            yield _text((left + right) / 2, _y(22.3), "ignored", "middle")
    for hour in range(0, 25, 3):
        yield _text(_LEFT - 8, _y(hour) + 4, f"{hour:02}:00", "end")
    for day in range(0, script.days + 1, 10):
        yield _text(_x(script, timedelta(day)), bottom + 26, str(day), "middle")
    for lived, upset in record.upsets:
        x = _x(script, lived)
        if upset == "restart":
            yield _box(x, bottom + 2, 1, 7, "#333")
        else:
            top = _TOP - (22 if upset == "zone" else 6)
            yield _box(x, top, 0.6, bottom - top, "#888")
            yield _text(x, top - 4, _UPSETS[upset], "middle", 9)
    yield _text(_LEFT + _WIDE / 2, bottom + 48, _KEY, "middle")


def _hours(counts: Counter[int]) -> Iterator[str]:
    left = _LEFT + _WIDE + 14
    yield _text(left, _y(6), "by hour")
    for hour, count in sorted(counts.items()):
        length = _BARS * count / max(counts.values())
        yield _box(left, _y(hour) + 1, length, _HIGH / 24 - 2, "#8a94a6")
        yield _text(left + length + 4, _y(hour) + 11, str(count), size=10)


def _x(script: Any, lived: timedelta) -> float:
    return float(_LEFT + _WIDE * (lived / timedelta(script.days)))


def _y(hour: float) -> float:
    return _TOP + _HIGH * hour / 24


def _box(x: float, y: float, width: float, height: float, colour: str) -> str:
    return (
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" fill="{colour}"/>'
    )


def _dot(x: float, y: float, reason: str) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{_COLOURS[reason]}"/>'


def _text(x: float, y: float, words: str, anchor: str = "start", size: int = 12) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" font-size="{size}">{words}</text>'
