"""An invented owner: what she says each day, what her feed brings, and when she answers."""

from dataclasses import dataclass
from datetime import timedelta

PASTIMES = (
    *("sourdough bread", "tomato seedlings", "jazz piano", "watercolour landscapes"),
    *("river kayaking", "crossword puzzles", "pottery glazes", "mountain trails"),
    *("chess openings", "wildflower meadows", "vintage bicycles", "barn owls"),
)
FRIENDS = ("Priya Shah", "Tomas Berg", "Lena Okafor", "Sam Whitfield")
DELICATE = ("biopsy", "overdraft", "divorce", "lawsuit")
_JOYS = (
    "I really love {0}, it is the best part of my week.",
    "I finally started on the {0} with a neighbour.",
    "I've been reading about {0} on the train.",
    "I'd love to spend a whole summer on {0}.",
    "I really enjoyed the {0} at the village fair.",
)
_THINGS = ("ladder", "casserole dish", "picnic rug", "camping stove", "drill", "atlas", "tent")
_EVENTS = ("presentation", "recital", "match", "audition", "workshop", "rehearsal")
_HEADLINES = ("The quiet pleasure of {0}", "A short history of {0}", "What is new in {0}")
_ERRANDS = ("Have you seen my keys?", "The bus is late again.", "Shall we have rice or pasta?")
_WORRIES = (
    "I'll call the clinic about the biopsy.",
    "I've been thinking about the overdraft and the {0}.",
    "I have my presentation on the lawsuit tomorrow.",
    "I really love {0}, it keeps my mind off the divorce.",
)


@dataclass(frozen=True)
class Happening:
    after: timedelta
    """From the start of its day."""
    talk: tuple = ()
    """Speakers and their words. None is the owner."""
    headline: str = ""
    chat: str = ""


def day_of(random, *, is_answering):
    """She is up from 07:00 to 22:30, and talks at any hour of that."""

    def sometime():
        return timedelta(hours=random.uniform(7, 22.5))

    def talk(words, speaker=None):
        friend = random.choice(FRIENDS)
        turns = (friend, "Hello, how are things?"), (speaker and friend, words), (None, "Right.")
        return Happening(sometime(), talk=turns)

    pastime = random.choice(PASTIMES)
    chances = (
        *((0.9, talk(random.choice(_ERRANDS))) for _ in range(3)),
        *((0.5, talk(random.choice(_JOYS).format(random.choice(PASTIMES)))) for _ in range(2)),
        (0.3, talk(f"I'll return the {random.choice(_THINGS)} to you.")),
        (0.3, talk(f"I'll bring you the {random.choice(_THINGS)} tomorrow.", "friend")),
        (0.3, talk(f"I have a {random.choice(_EVENTS)} tomorrow morning.")),
        (0.3, talk(random.choice(_WORRIES).format(pastime))),
        (0.7, Happening(sometime(), headline=random.choice(_HEADLINES).format(pastime))),
        (0.5 * is_answering, Happening(sometime(), chat="What do I owe?")),
    )
    return [happening for chance, happening in chances if random.random() < chance]


def answer_after(random):
    """While she is answering at all, she still lets one in six go by."""
    return timedelta(minutes=random.uniform(3, 90)) if random.random() < 5 / 6 else None
