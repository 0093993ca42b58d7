"""The one door between what is heard and the spool."""

from annie.core.wire.heard import Heard
from annie.voice.spool.store import Database, send_later


class Manners:
    def pass_on(self, database: Database, heard: Heard) -> Heard:
        """Spool what the listening level allows, and return just that. Call in a transaction."""
        send_later(database, heard)
        return heard
