from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.context.habits.keeper import HabitKeeper
from annie.core.web import create_router
from annie.core.wire.fields import Id
from annie.core.wire.habits import Habit, HabitChange, HabitQuery, Habits


def habit_routes(keeper: HabitKeeper) -> APIRouter:
    router = create_router()

    @router.get("/v1/habits")
    async def list_habits(query: Annotated[HabitQuery, Query()]) -> Habits:
        """List the habits that she has noticed, the most frequent first."""
        return await keeper.page(query)

    @router.patch("/v1/habits/{habit_id}")
    async def change_habit(habit_id: Annotated[Id, Path()], change: HabitChange) -> Habit:
        """Set what she may do about a habit: `observe`, `mention` or `remind`."""
        return await keeper.set_consent(habit_id, change.consent)

    return router
