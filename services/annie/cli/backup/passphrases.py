"""Getting a passphrase from the owner. It is never an argument, which others could read."""

from annie.cli.asking import ask_secret, is_attended
from annie.core.errors import AnnieError
from annie.core.home import save_settings
from annie.core.settings import Settings, load_settings

_SHORTEST = 12


def configured(settings: Settings) -> str | None:
    given = settings.backup_passphrase
    return given.get_secret_value() if given else None


def to_open(settings: Settings, *, ask: bool = False) -> str:
    if found := (not ask and configured(settings)) or ask_secret("The backup's passphrase").strip():
        return found
    raise AnnieError(
        "This backup is encrypted. Type its passphrase, or set ANNIE_BACKUP_PASSPHRASE."
    )


def chosen() -> str:
    passphrase = ask_secret("A passphrase (without it, nobody can open the backup)").strip()
    if len(passphrase) < _SHORTEST:
        raise AnnieError(f"A passphrase needs {_SHORTEST} characters or more. Six words are good.")
    if is_attended() and ask_secret("Once more").strip() != passphrase:
        raise AnnieError("The two differ, so nothing was done.")
    return passphrase


def keep(settings: Settings, passphrase: str) -> None:
    """What is read back must be what was typed, or the backups would open with neither."""
    if "${" in passphrase or not passphrase.isprintable():
        raise AnnieError("The settings file cannot hold ${ or a control character. Choose another.")
    save_settings(settings.home, {"backup_passphrase": passphrase})
    if configured(load_settings(settings.home)) != passphrase:
        raise AnnieError(
            "It is saved, but ANNIE_BACKUP_PASSPHRASE in the environment overrules it."
        )
