from typing import Annotated

from fastapi import APIRouter, Path, Query

from annie.core.errors import Refused
from annie.core.web import create_router
from annie.core.wire.fields import Id, Page, to_utc
from annie.core.wire.review import Review, ReviewLesson, ReviewLessons, ReviewRequest, Reviews
from annie.kernel.parts import Parts
from annie.kernel.review.lessons import LessonBook
from annie.kernel.review.reviewer import review_day


def review_routes(parts: Parts, book: LessonBook) -> APIRouter:
    router, zone = create_router(), parts.settings.zone

    @router.get("/v1/reviews")
    async def list_reviews(page: Annotated[Page, Query()]) -> Reviews:
        """Each day's three worst interactions, newest first."""
        return Reviews(reviews=await book.reviews(page))

    @router.post("/v1/reviews", include_in_schema=False)
    async def review(request: ReviewRequest) -> Review:
        if not parts.settings.inner_life:
            raise Refused(409, "The inner life is off (ANNIE_INNER_LIFE).")
        now = to_utc(request.now, zone)
        await review_day(parts, now)
        return (await book.reviews(Page(limit=1), now.astimezone(zone).date()))[0]

    @router.get("/v1/lessons")
    async def list_review_lessons() -> ReviewLessons:
        """The lessons of her reviews that still hold, as prompts are told them."""
        return ReviewLessons(lessons=await book.lessons())

    @router.delete("/v1/lessons/{lesson_id}")
    async def erase_review_lesson(lesson_id: Annotated[Id, Path()]) -> ReviewLesson:
        """Erase a lesson of a review."""
        return await book.erase(lesson_id)

    return router
