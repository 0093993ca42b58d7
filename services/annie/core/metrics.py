"""What every process counts. A label is always a name from the code, never anything received."""

from collections.abc import Iterable, Sequence
from typing import Any

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Metric,
    ProcessCollector,
    disable_created_metrics,
)

from annie.core.wire.events import Event

disable_created_metrics()  # type: ignore[no-untyped-call]

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

LOOP_FAILURES = Counter(
    "annie_loop_failures",
    "Steps of background loops that failed, in an outage or by a fault.",
    ["loop", "cause"],
    registry=REGISTRY,
)
_WORK = Counter(
    "annie_work", "Pieces of work that ended.", ["creature", "outcome"], registry=REGISTRY
)
_WORK_SECONDS = Counter(
    "annie_work_seconds", "The time they took.", ["creature"], registry=REGISTRY
)


def count_work(events: Iterable[Event]) -> None:
    for event in events:
        milliseconds = event.data.get("milliseconds")
        if event.phase in ("complete", "error") and isinstance(milliseconds, int | float):
            _WORK.labels(event.creature, event.phase).inc()
            _WORK_SECONDS.labels(event.creature).inc(max(milliseconds, 0) / 1000)


def gauge(name: str, said: str, labels: Sequence[str], rows: Iterable[Iterable[Any]]) -> Metric:
    """Each row is its labels' values and then a number. A name in `_total` makes a counter."""
    stem = name.removesuffix("_total")
    family = Metric(stem, said, "gauge" if stem == name else "counter")
    for *values, number in rows:
        family.add_sample(name, dict(zip(labels, values, strict=True)), float(number))
    return family


def labelled(families: Iterable[Metric], **labels: str) -> list[Metric]:
    """With these labels on each sample that lacks them."""
    families = list(families)
    for family in families:
        family.samples = [one._replace(labels=labels | one.labels) for one in family.samples]
    return families
