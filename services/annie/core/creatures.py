"""The registry of creatures. Each stands for one real process, and signs its audit events."""

from enum import Enum

from annie.core.wire.events import CreatureCard, Zone


class Creature(Enum):
    OWL = ("listening", "voice", "Takes live transcripts from the pendant")
    NARWHAL = ("listening", "voice", "Takes the pendant's audio and spools it")
    MANTA = ("listening", "voice", "Takes sound from the phone, and answers with its words")
    STARFISH = ("listening", "voice", "Joins fragments into sentences")
    DRAGON = ("listening", "voice", "Turns speech into text")
    LYREBIRD = ("listening", "voice", "Talks with the owner, live")
    DOLPHIN = ("listening", "voice", "Tells whose voice is speaking")
    MEERKAT = ("listening", "voice", "Listens for a smoke alarm or a cry")
    HAWK = ("listening", "voice", "Takes finished conversations and day summaries")
    ARMADILLO = ("listening", "voice", "Holds to the listening level, and hears requests")
    HUMMINGBIRD = ("listening", "telegram", "Takes messages from Telegram")
    SCRIBE = ("thinking", "context", "Writes what was heard to the log")
    CHAMELEON = ("thinking", "context", "Recognises speech that arrived twice")
    SPIDER = ("thinking", "context", "Indexes words and meanings")
    MNEMOSYNE = ("thinking", "context", "Searches memory")
    LIBRARIAN = ("thinking", "worker", "Reads new speech for promises, facts and titles")
    ELEPHANT = ("thinking", "context", "Keeps track of promises")
    KRAKEN = ("thinking", "context", "Ties people, places and facts together")
    NAUTILUS = ("thinking", "context", "Keeps the family's side of the wall, and its lists")
    CUTTLEFISH = ("thinking", "context", "Erases what the owner wants forgotten")
    PYTHIA = ("thinking", "worker", "Has a model check what may be a promise")
    BUTTERFLY = ("thinking", "worker", "Looks for a promise that is worth a nudge")
    ROOSTER = ("thinking", "worker", "Runs the day's routines")
    MAGPIE = ("thinking", "worker", "Fetches the weather and the Daily Wonder")
    OTTER = ("thinking", "worker", "Finds yesterday's funny moment, and draws it")
    NIGHTINGALE = ("thinking", "worker", "Writes the evening reflection")
    TORTOISE = ("thinking", "context", "Notices habits, and keeps what she may do about each")
    GOLEM = ("thinking", "kernel", "Supervises chats, tasks and model calls")
    CLOCKWORK = ("thinking", "kernel", "Keeps the queue of tasks")
    HEDGEHOG = ("thinking", "kernel", "Keeps the listening level")
    ORACLE = ("thinking", "kernel", "Answers questions from memory")
    PHOENIX_ASH = ("thinking", "kernel", "Recovers from failures")
    BASILISK = ("thinking", "kernel", "Stops an action until the owner approves it")
    OUROBOROS = ("thinking", "kernel", "Summarises a conversation that has grown long")
    PIGEON = ("acting", "kernel", "Decides whether a message goes now, later or never")
    FIREFLY = ("acting", "telegram", "Delivers replies to Telegram")

    def __init__(self, zone: Zone, service: str, process: str) -> None:
        self.id = self.name.lower().replace("_", "-")
        self.card = CreatureCard(id=self.id, zone=zone, service=service, process=process)
