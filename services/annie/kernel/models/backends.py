"""The models that the owner has set up. An SDK is imported only if it is used: each is large."""

from annie.core.settings import Settings
from annie.kernel.models.protocol import Backend


def configured_backends(settings: Settings) -> list[Backend]:
    """Local first."""
    backends: list[Backend] = []
    if settings.llm_url and settings.llm_model:
        from annie.kernel.models.openai_chat import OpenAIBackend

        key = settings.llm_key.get_secret_value() if settings.llm_key else None
        backends.append(
            OpenAIBackend("local", settings.llm_url, settings.llm_model, key, settings.llm_timeout)
        )
    if settings.cloud_model and settings.anthropic_api_key:
        from annie.kernel.models.anthropic_messages import AnthropicBackend

        key = settings.anthropic_api_key.get_secret_value()
        backends.append(
            AnthropicBackend(
                "cloud",
                settings.anthropic_base_url,
                settings.cloud_model,
                key,
                settings.llm_timeout,
            )
        )
    return backends
