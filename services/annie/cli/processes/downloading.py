"""Fetching the programs and models of the processes that are about to start."""

from annie.cli.output import say
from annie.cli.processes import ollama
from annie.cli.processes.names import OLLAMA, SERVERS
from annie.cli.processes.servers import install_servers, postgres_major
from annie.core.downloads import model_folder
from annie.core.errors import AnnieError
from annie.core.settings import Settings


def fetch_for(names: list[str], settings: Settings) -> None:
    """The services would fetch their own models, but only here can the owner watch."""
    from annie.context.search.model import EMBEDDING_MODEL, fetch_embedding_model
    from annie.voice.speech.model import fetch_whisper
    from annie.worker.understanding.grammar import PARSER, fetch_parser

    if set(names) & set(SERVERS):
        install_servers(settings.cache, postgres_major(settings.home))
    if OLLAMA in names:
        ollama.install_ollama(settings.cache)
    if "worker" in names:
        if not model_folder(settings.cache, PARSER).exists():
            say("Fetching the English parser (13 MB)…")
        fetch_parser(settings.cache)
    if "context" in names and settings.embedding_model == EMBEDDING_MODEL:
        if not model_folder(settings.cache, EMBEDDING_MODEL).exists():
            say(f"Fetching the search model, {EMBEDDING_MODEL}…")
        fetch_embedding_model(settings.cache)
    if "voice" in names:
        if not model_folder(settings.cache, settings.whisper_model).exists():
            say(f"Preparing the speech model, {settings.whisper_model}…")
        fetch_whisper(settings.whisper_model, settings.cache)
        fetch_her_voice(settings)


def fetch_her_voice(settings: Settings) -> None:
    """She can listen and write without it, so a failure does not stop the start."""
    from annie.voice.speech.voices import fetch_voice, piper_voice

    if voice := piper_voice(settings):
        try:
            fetch_voice(voice, settings.cache, lambda: say(f"Fetching her voice, {voice}…"))
        except AnnieError as error:
            say(f"She cannot speak yet. {error}")
