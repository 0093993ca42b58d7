from annie._client.connection import Connection
from annie.core.clients import fields
from annie.core.wire.listening import Level, LevelOrder, Listening


class Manners(Connection):
    def listening(self) -> Listening:
        """The listening level in force."""
        return self._call(Listening, "kernel", "GET", "/v1/listening")

    def set_listening(self, level: Level, lasts: str | None = None) -> Listening:
        """Set the listening level, for a length such as "an hour" or until it is changed."""
        order = fields(LevelOrder(level=level, lasts=lasts))
        return self._call(Listening, "kernel", "PUT", "/v1/listening", json=order)
