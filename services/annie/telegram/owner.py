"""Whose bot this is. Until someone sends the one-time code, it is nobody's."""

import hmac

from annie.core.background import Bell
from annie.core.home import pairing_code, save_settings, spend_pairing_code
from annie.core.settings import Settings


class Owner:
    def __init__(self, settings: Settings) -> None:
        self._home = settings.home
        self.name = settings.owner_name
        self.user_id = settings.telegram_owner
        self.paired = Bell()
        if self.user_id is None:
            pairing_code(self._home)
        else:
            spend_pairing_code(self._home)

    def is_code(self, text: str) -> bool:
        """The code alone, or after a command: a t.me link sends "/start CODE"."""
        if self.user_id is not None or not (said := text.split()):
            return False
        return hmac.compare_digest(said[-1].upper().encode(), pairing_code(self._home).encode())

    def pair(self, user_id: int) -> None:
        save_settings(self._home, {"telegram_owner": user_id})
        spend_pairing_code(self._home)
        self.user_id = user_id
        self.paired.ring()
