from annie.core.clients.base import Client


class ThoughtCalls(Client):
    pass
