"""Since when each credential has been the same. The record holds a mark of each, never a value."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import AwareDatetime, SecretStr, TypeAdapter, ValidationError

from annie.core.accounts.store import AccountStore
from annie.core.accounts.trouble import connect_command
from annie.core.clock import Clock
from annie.core.files import replace_file
from annie.core.ids import derived_id
from annie.core.settings import SETTINGS_FILE, Settings, variable_name
from annie.core.wire.fields import Wire

FILE = "credential-ages.json"
OLD = timedelta(days=365)

_RENEWALS = {
    "token": "Run `annie rotate token`.",
    "omi_secret": "Run `annie rotate omi`.",
    "telegram_token": "Send /revoke to @BotFather, and give the new one to `annie setup`.",
}
_WITH_PASSWORDS = ("database_url", "redis_url", "neo4j_url")
# A new one would make no backup safer, and old backups would still need the old one.
_AGELESS = ("backup_passphrase",)


class _Seen(Wire):
    mark: str
    since: AwareDatetime


_RECORD = TypeAdapter(dict[str, _Seen])


@dataclass(frozen=True)
class _Credential:
    name: str
    mark: str
    file: Path | None
    """Where it is written, and so has been since that file last changed."""
    renewal: str


def note_credentials(settings: Settings, clock: Clock) -> None:
    seen = {credential.name: seen for credential, seen in _aged(settings, clock)}
    if seen != _read(settings.home):
        replace_file(settings.home / FILE, _RECORD.dump_json(seen, indent=2))


def old_credentials(settings: Settings, clock: Clock) -> list[str]:
    """A sentence for each."""
    return [
        f"{credential.name} is at least {age.days} days old. {credential.renewal}"
        for credential, seen in _aged(settings, clock)
        if (age := clock.now() - seen.since) >= OLD
    ]


def _aged(settings: Settings, clock: Clock) -> Iterator[tuple[_Credential, _Seen]]:
    record = _read(settings.home)
    for credential in _credentials(settings):
        seen = record.get(credential.name)
        if not (seen and seen.mark == credential.mark):
            since = clock.now()
            if credential.file:
                since = min(since, datetime.fromtimestamp(credential.file.stat().st_mtime, UTC))
            seen = _Seen(mark=credential.mark, since=since)
        yield credential, seen


def _credentials(settings: Settings) -> Iterator[_Credential]:
    file = settings.home / SETTINGS_FILE
    written = file.read_text("utf-8-sig") if file.exists() else ""
    for field, value in settings:
        if isinstance(value, SecretStr) and field not in _AGELESS:
            secret = value.get_secret_value()
        else:
            secret = (field in _WITH_PASSWORDS and urlsplit(value or "").password) or ""
        if secret:
            name = variable_name(field)
            renewal = _RENEWALS.get(field, f"Have a new one made, and put it in {SETTINGS_FILE}.")
            # Enough to tell that it changed, and too little to confirm a guess at it.
            mark = derived_id(name, secret)[:4]
            yield _Credential(name, mark, file if secret in written else None, renewal)
    store = AccountStore(settings.home)
    for account in store.all():
        if account.password:  # OAuth's tokens renew themselves.
            name = f"The password of {account.name}"
            mark = derived_id(name, account.password.get_secret_value())[:4]
            renewal = f"Have a new one made, and run `{connect_command(account.name)}`."
            yield _Credential(name, mark, store.file, renewal)


def _read(home: Path) -> dict[str, _Seen]:
    try:
        return _RECORD.validate_json((home / FILE).read_bytes())
    except (FileNotFoundError, ValidationError):
        return {}
