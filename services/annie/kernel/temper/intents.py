"""Questions about how she is. Code answers them, since a model would claim a life."""

from collections.abc import Awaitable, Callable

from annie.core.wire.temper import Feeling
from annie.kernel.intents.registry import Intent
from annie.kernel.queue.job import Job
from annie.kernel.temper.feeling import in_words

_HELLO = r"(?:(?:hi|hello|hey|(?:good )?(?:morning|afternoon|evening)|and|so) )?(?:annie )?"
_WHEN = r"(?: (?:today|tonight|now|right now|this (?:morning|afternoon|evening)))?(?: annie)?"
_WHAT_SHE_IS = (
    "I'm software, so that comes down to four numbers. What I hear moves them, and they colour "
    "my tone. I can't claim that it's like what you feel."
)
_NO_NEED = (
    "No, I'm software, and quiet is no hardship to me. I'm glad to talk whenever it's useful, "
    "and time with your own people is time well spent."
)


def temper_intents(feeling_for: Callable[[Job], Awaitable[Feeling | None]]) -> list[Intent]:
    """`feeling_for` gives None while the inner life is off."""

    def saying(reply: str) -> Callable[[dict[str, str], Job], Awaitable[str | None]]:
        async def handle(_: dict[str, str], job: Job) -> str | None:
            feeling = await feeling_for(job)
            return None if feeling is None else reply.format(in_words(feeling).capitalize())

        return handle

    def intent(name: str, reply: str, *phrases: str) -> Intent:
        return Intent(name, [f"{_HELLO}(?:{one}){_WHEN}" for one in phrases], saying(reply))

    return [
        intent(
            "how_she_is",
            "{}, as far as software can be. How are you?",
            r"how(?: are|'re| r) (?:you|u)(?: doing)?|how have you been",
            r"are you (?:ok|okay|alright)",
        ),
        intent(
            "how_she_feels",
            f"{{}}. {_WHAT_SHE_IS}",
            r"how (?:are you feeling|do you feel)|(?:what|how)(?:'s| is) your mood",
            r"what (?:are you feeling|mood are you in)|are you (?:happy|sad|worried)",
            r"do you (?:really )?(?:have (?:any |real )?(?:feelings|emotions)|feel anything)",
        ),
        intent(
            "whether_she_needs",
            _NO_NEED,
            r"(?:did|do|will) you (?:ever )?(?:miss|need) me|have you missed me",
            r"(?:are|were|do) you (?:ever )?(?:get |feel )?(?:lonely|bored)(?: without me)?",
        ),
    ]
