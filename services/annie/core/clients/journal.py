from annie.core.clients.base import Client


class JournalCalls(Client):
    pass
