"""The registry of creatures. Each stands for one real process, and signs its audit events."""

from enum import Enum

from annie.core.wire.events import CreatureCard, Zone


class Creature(Enum):
    OWL = ("listening", "voice", "Takes live transcripts from the pendant")
    NARWHAL = ("listening", "voice", "Takes the pendant's audio and spools it")
    MANTA = ("listening", "voice", "Takes sound from the phone, and answers with its words")
    HAWK = ("listening", "voice", "Takes finished conversations and day summaries")
    DRAGON = ("listening", "voice", "Turns speech into text")
    DOLPHIN = ("listening", "voice", "Tells whose voice is speaking")
    MEERKAT = ("listening", "voice", "Listens for a smoke alarm or a cry")
    STARFISH = ("listening", "voice", "Joins fragments into sentences")
    ARMADILLO = ("listening", "voice", "Holds to the listening level, and hears requests")
    LYREBIRD = ("listening", "voice", "Talks with the owner, live")
    HUMMINGBIRD = ("listening", "telegram", "Takes messages from Telegram")
    SQUIRREL = ("listening", "kernel", "Keeps saved links, and reads feeds")
    PELICAN = ("listening", "kernel", "Reads and writes mail, and keeps the calendar")
    CHAMELEON = ("thinking", "context", "Recognises speech that arrived twice")
    SCRIBE = ("thinking", "context", "Writes what was heard to the log")
    SPIDER = ("thinking", "context", "Indexes words and meanings")
    LIBRARIAN = ("thinking", "worker", "Reads new speech for promises, facts and titles")
    PYTHIA = ("thinking", "worker", "Has a model check what may be a promise")
    ELEPHANT = ("thinking", "context", "Keeps track of promises")
    KRAKEN = ("thinking", "context", "Ties people, places and facts together")
    NAUTILUS = ("thinking", "context", "Keeps the family's side of the wall, and its lists")
    TORTOISE = ("thinking", "context", "Notices habits, and keeps what she may do about each")
    CUTTLEFISH = ("thinking", "context", "Erases what the owner wants forgotten")
    MNEMOSYNE = ("thinking", "context", "Searches memory")
    ORACLE = ("thinking", "kernel", "Answers questions from memory")
    OUROBOROS = ("thinking", "kernel", "Summarises a conversation that has grown long")
    HEDGEHOG = ("thinking", "kernel", "Keeps the listening level")
    CLOCKWORK = ("thinking", "kernel", "Keeps the queue of tasks, reminders and the timetable")
    GOLEM = ("thinking", "kernel", "Supervises chats, tasks and model calls")
    SEAHORSE = ("thinking", "kernel", "Keeps her skills, and picks the ones that a request needs")
    BASILISK = ("thinking", "kernel", "Asks for approval, and keeps who may do what")
    PHOENIX_ASH = ("thinking", "kernel", "Recovers from failures")
    ROOSTER = ("thinking", "worker", "Runs the day's routines")
    MAGPIE = ("thinking", "worker", "Fetches the weather and the Daily Wonder")
    OTTER = ("thinking", "worker", "Finds yesterday's funny moment, and draws it")
    BUTTERFLY = ("thinking", "worker", "Looks for a promise or a habit that is worth a nudge")
    NIGHTINGALE = ("thinking", "worker", "Writes the evening reflection")
    JELLYFISH = ("thinking", "worker", "Thinks and feels between conversations, and reads the mood")
    PHOENIX = ("thinking", "worker", "Keeps her journal and identity, reviews her day, and wakes")
    EAGLE = ("acting", "kernel", "Searches and reads the web, and drives the browser")
    MANTICORE = ("acting", "kernel", "Sends sub-agents to research, recall and draft")
    ROC = ("acting", "kernel", "Gets a video's words, and summarises them")
    DJINN = ("acting", "kernel", "Runs Claude Code in the folders that the owner listed")
    PEGASUS = ("acting", "kernel", "Speaks MCP, to other programs and for them")
    PEACOCK = ("acting", "kernel", "Calculates in a sandbox, and draws tables and charts")
    CRAB = ("acting", "worker", "Does the night's upkeep and backup")
    PIGEON = ("acting", "kernel", "Decides whether a message goes now, later or never")
    FIREFLY = ("acting", "telegram", "Delivers replies to Telegram")

    def __init__(self, zone: Zone, service: str, process: str) -> None:
        self.id = self.name.lower().replace("_", "-")
        self.zone = zone
        self.service = service
        self.process = process

    @property
    def card(self) -> CreatureCard:
        return CreatureCard(
            id=self.id,
            zone=self.zone,
            service=self.service,
            process=self.process,
            hands_to=_HANDS_TO.get(self.id, "").split(),
            is_dormant=False,
        )


# Work that belongs to no task has no id to follow from one creature to the next.
_HANDS_TO = {
    "owl": "starfish armadillo",
    "narwhal": "dragon meerkat",
    "manta": "dragon meerkat",
    "hawk": "armadillo chameleon",
    "dragon": "dolphin armadillo lyrebird",
    "dolphin": "armadillo",
    "meerkat": "pigeon",
    "starfish": "armadillo",
    "armadillo": "chameleon scribe clockwork",
    "lyrebird": "clockwork",
    "hummingbird": "dragon clockwork",
    "pelican": "pigeon",
    "chameleon": "scribe",
    "scribe": "spider librarian",
    "librarian": "pythia elephant kraken nautilus tortoise",
    "pythia": "elephant",
    "oracle": "mnemosyne",
    "clockwork": "golem rooster pigeon",
    "golem": "ouroboros hedgehog cuttlefish pigeon firefly",
    "basilisk": "pigeon",
    "rooster": "magpie otter butterfly nightingale jellyfish phoenix crab pigeon",
    "jellyfish": "pigeon",
    "butterfly": "pigeon",
    "nightingale": "pigeon",
    "manticore": "mnemosyne",
    "pegasus": "mnemosyne",
    "crab": "pigeon",
    "pigeon": "firefly lyrebird",
}
