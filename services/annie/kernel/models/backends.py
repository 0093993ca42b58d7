"""The models that the owner has set up. An SDK is imported only if it is used: each is large."""

from annie.core.settings import Settings
from annie.kernel.models.protocol import Backend
from annie.kernel.models.schema_tools import SchemaTools


def configured_backends(settings: Settings) -> list[Backend]:
    backends: list[Backend] = []
    key = settings.llm_key.get_secret_value() if settings.llm_key else None
    for name, url, model in (
        ("local", settings.llm_url, settings.llm_model),
        ("nano", settings.nano_url or settings.llm_url, settings.nano_model),
    ):
        if url and model:
            from annie.kernel.models.openai_chat import OpenAIBackend

            own_key = key if url == settings.llm_url else None
            backend = OpenAIBackend(name, url, model, own_key, settings.llm_timeout)
            backends.append(SchemaTools(backend, always=settings.llm_tools == "schema"))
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
