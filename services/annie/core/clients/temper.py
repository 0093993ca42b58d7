from annie.core.clients.base import Client


class TemperCalls(Client):
    pass
