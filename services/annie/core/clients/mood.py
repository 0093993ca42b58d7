from annie.core.clients.base import Client


class MoodCalls(Client):
    pass
