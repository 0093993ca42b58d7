from annie.kernel.parts import Ability, Parts
from annie.kernel.review.lessons import LessonBook
from annie.kernel.review.priming import lesson_primer
from annie.kernel.review.routes import review_routes


def review_ability(parts: Parts) -> Ability:
    book = LessonBook(parts)
    return Ability(
        routes=[review_routes(parts, book)],
        primes=[lesson_primer(parts, book)] if parts.settings.inner_life else [],
    )
