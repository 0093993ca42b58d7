"""What she searches, hears and speaks with."""

from typing import Annotated

from pydantic import AfterValidator, Field

from annie.core.setting_checks import (
    Folder,
    HttpUrl,
    Key,
    rising_likenesses,
)
from annie.core.setting_groups.base import Group


class Senses(Group):
    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    """The model that search embeds with. Any but the default needs the `embeddings` extra."""
    reranker_model: str | None = None
    """A cross-encoder that reorders the best results. Needs the `embeddings` extra."""
    omi_stt_replies: bool = True
    """Whether custom transcription sends the phone its words, which it passes to Omi's cloud."""
    omi_api_key: Key | None = None
    """A key for Omi's Developer API, to backfill conversations."""
    omi_api_url: HttpUrl = "https://api.omi.me"
    """The root of Omi's Developer API."""
    whisper_model: str = "openai/whisper-base"
    """The speech model: a Whisper repository on Hugging Face, or a folder that holds one."""
    speaker_model: str = "Wespeaker/wespeaker-voxceleb-resnet34-LM/voxceleb_resnet34_LM.onnx"
    """What tells voices apart: an `.onnx` file on Hugging Face or on disk, its folder, or `off`."""
    speaker_thresholds: Annotated[str, AfterValidator(rising_likenesses)] | None = None
    """The likeness of another voice, the same voice and the owner's, as in `0.25,0.4,0.5`."""
    keep_audio_days: int = Field(0, ge=0, le=365)
    """For how many days the sound of each turn is kept; 0 for not at all."""
    piper_voice: str | None = None
    """Her voice: one of Piper's, such as `de_DE-thorsten-medium`, or a file. English if unset."""
    kokoro_model: Folder | None = None
    """Kokoro's `.onnx` file, to speak with it instead of Piper. Needs the `kokoro` extra."""
    kokoro_voices: Folder | None = None
    """Kokoro's file of voices. `voices-v1.0.bin` beside the model by default."""
    kokoro_voice: str = "af_heart"
    """Which of those voices is hers. Its first letter says its language."""
