"""What the browser showed, against what the services did. Each check yields its faults."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, field

from day_home import Home
from day_screen import Spells, TimeTravel
from prometheus_client.parser import text_string_to_metric_families

from annie.core.creatures import Creature
from annie.core.wire.events import Event, Events

Fault = tuple[str, str]
"""A creature's id or a scene's name, and what went wrong."""

LAG_MS = 3000
"""The longest that the page may take to show an event."""


def time_of(event: Event) -> int:
    return int(event.id.partition("-")[0])


@dataclass
class Trail:
    """The audit events, as far as they have been read."""

    home: Home
    events: list[Event] = field(default_factory=list)

    async def read_on(self) -> list[Event]:
        while True:
            query = {"after": self.events[-1].id if self.events else "0-0", "limit": "1000"}
            reply = await self.home.context.get("/v1/events", params=query)
            if not (more := Events.model_validate_json(reply.content).events):
                return self.events
            self.events += more

    def times(self, creature_id: str) -> list[int]:
        return [time_of(event) for event in self.events if event.creature == creature_id]


def shown(proofs: dict[Creature, Event], spells: Spells, trail: Trail) -> Iterator[Fault]:
    """Each was lit at the event of its scene, and none lit without an event of its own."""
    for creature, proof in proofs.items():
        at = time_of(proof)
        if not any(lit <= at + LAG_MS and at <= dark for lit, dark in spells[creature.id]):
            yield creature.id, f"was dark at its {proof.event_type}"
    for creature_id, its in spells.items():
        times = trail.times(creature_id)
        if not all(any(0 <= lit - at <= LAG_MS for at in times) for lit, _ in its):
            yield creature_id, "lit with no event of its own"


async def strangers(home: Home) -> list[Fault]:
    """An event's `component` comes from the registry, but a process counts only its own work."""
    counted = set()
    for client in (home.kernel, home.context, home.voice):
        for family in text_string_to_metric_families((await client.get("/metrics")).text):
            if family.name == "annie_work":
                counted |= {
                    (one.labels["creature"], one.labels["service"]) for one in family.samples
                }
    return [
        (creature.id, f"did no work in the {creature.service} process")
        for creature in Creature
        if (creature.id, creature.service) not in counted
    ]


async def stepped(
    proofs: dict[Creature, Event], travel: TimeTravel, trail: Trail
) -> AsyncIterator[Fault]:
    """Each is dark just before its first event, and lit at the very time of its scene's."""
    for creature, proof in proofs.items():
        await travel.show_only(creature.id)
        await travel.drag_to(trail.times(creature.id)[0] - 1)
        if await travel.is_lit(creature.id):
            yield creature.id, "was lit before its first event"
        await travel.drag_to(time_of(proof) - 1)
        if await travel.next_event() != time_of(proof):
            yield creature.id, f"has no {proof.event_type} at its time"
        elif not await travel.is_lit(creature.id):
            yield creature.id, f"was dark at its {proof.event_type}"
