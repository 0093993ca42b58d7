"""What is said of saves afterwards: a wish, or a change of mind."""

from annie.core.words import folded_words, telling_words
from annie.kernel.inbox.intake import Door, Intake
from annie.kernel.inbox.save import Save
from annie.kernel.inbox.store import SaveStore
from annie.kernel.inbox.wishes import LIST, THING, Wishes, read_wishes
from annie.kernel.inbox.wording import as_wished, forgotten
from annie.kernel.intents.reading import without_address
from annie.kernel.intents.registry import Intent
from annie.kernel.queue.job import MCP, Job

_NO_RECIPE = "I have no saved recipe to take ingredients from. Send me its link first."

_INGREDIENTS = [
    r"(?:add|put|stick) (?:all )?(?:(?P<it>it|that|this|them|those|th(?:e|at|is) recipe)"
    r"|(?:(?:the|its|those) )?(?:(?P<before>.+?)(?:'s)? )?ingredients"
    rf"(?: (?:for|of|from) (?P<after>.+))?) (?:to|on|onto|in) (?:{LIST})(?: too| as well)?"
]
_WISHES = [r"(?:keep|download) .*(?:video|film|copy).*|(?:\S+ ){0,2}(?:stopped|paused|left off) .+"]
_WISHES += [r"(?:start|resume|continue|pick it up) (?:at|from) .+|(?:\S+ ){0,2}got (?:up )?to .+"]
_WISHES += [r"i(?:'?m| am| was) (?:up to .+|.+ in)"]
_FORGET = [
    rf"(?:no )?forget (?:that|the last(?= ))(?P<thing> {THING})?",
    rf"(?:no )?(?P<undo>(?:delete|remove|scrap|undo) (?:that|the last) (?!one){THING}"
    r"|(?:don't save|unsave|delete|remove) (?:that|it))",
]


def later_intents(store: SaveStore, intake: Intake) -> list[Intent]:
    saving = _Saves(store, intake)
    return [
        Intent("save_groceries", _INGREDIENTS, saving.groceries),
        Intent("save_forget", _FORGET, saving.forget),
        Intent("save_wish", _WISHES, saving.wish),
    ]


class _Saves:
    def __init__(self, store: SaveStore, intake: Intake) -> None:
        self._store = store
        self._intake = intake

    async def groceries(self, said: dict[str, str], job: Job) -> str | None:
        name = f"{said['before']} {said['after']}"
        called = telling_words(name) - {"recipe"}
        last = await (self._intake.just_shared() if said["it"] else self._intake.last_shared())
        recipes = [] if said["it"] else (await self._store.between(kind="recipe"))[1]
        for save in [last, *recipes] if last else recipes:
            if save.piece.kind == "recipe" and called <= set(folded_words(save.piece.title)):
                return await self._grant(save, Wishes(groceries=True), job)
        return None if called or said["it"] else _NO_RECIPE

    async def wish(self, _said: dict[str, str], job: Job) -> str | None:
        wishes = read_wishes(without_address(job.message).rstrip(".!"))
        if wishes.rest or job.channel == MCP:
            return None
        meant = self._intake.last_shared if wishes.keep_video else self._intake.just_shared
        save = await meant()
        is_played = save and save.piece.kind in ("video", "podcast")
        return await self._grant(save, wishes, job) if save and is_played else None

    async def forget(self, said: dict[str, str], job: Job) -> str | None:
        """With no preview, since it is what the owner has only just sent."""
        save = None if job.is_overheard else await self._intake.last_made()
        if not save:
            return None
        called = set(folded_words(f"{said.get('thing', '')} {said.get('undo', '')}"))
        if called.isdisjoint(["save", "unsave", "link", save.piece.kind]):
            save = await self._intake.just_shared()
        if save:
            await self._intake.forget(save)
        return forgotten(save.piece) if save else None

    async def _grant(self, save: Save, wishes: Wishes, job: Job) -> str:
        door = Door(job.channel, None, job.task_id)
        return as_wished(await self._intake.grant(save, wishes, door), wishes)
