"""While it stands, this process reaches its own servers and nothing else, whatever it is sent."""

import errno
import socket
import subprocess
from contextlib import contextmanager

import pytest
import uvloop

_LOOP_CONNECTS = {
    "create_connection": lambda _protocol, host=None, port=None, **_: (host, port),
    "create_unix_connection": lambda _protocol, path=None, **_: path,
    "sock_connect": lambda _socket, address: address,
}


class Fence:
    def __init__(self, sockets):
        self.ports = set()
        """On 127.0.0.1. Each that this process opens while the fence stands is added."""
        self._sockets = f"{sockets}/"

    def admits(self, address):
        if isinstance(address, tuple):
            return address[0] == "127.0.0.1" and address[1] in self.ports
        return str(address).startswith(self._sockets)


@contextmanager
def fenced(sockets):
    """`sockets` is the folder of Postgres's and Redis's. No program starts: it would be outside."""
    fence, listen, look_up = Fence(sockets), socket.socket.listen, socket.getaddrinfo

    def refuse(*_, **__):
        raise OSError(errno.ENETUNREACH, "outside the fence")

    def guarded(method, address_of=lambda *given: given[-1]):
        def call(one, *given, **named):
            is_inside = named.get("sock") or fence.admits(address_of(*given, **named))
            return (method if is_inside else refuse)(one, *given, **named)

        return call

    def listen_inside(one, *backlog):
        listen(one, *backlog)
        fence.ports.add(one.getsockname()[1])

    def numbers_only(host, port, family=0, type=0, proto=0, flags=0):
        return look_up(host, port, family, type, proto, flags | socket.AI_NUMERICHOST)

    async def loop_looks_up(_loop, host, port, **named):
        return numbers_only(host, port, **named)

    with pytest.MonkeyPatch.context() as patch:
        for name in ("connect", "connect_ex", "sendto"):
            patch.setattr(socket.socket, name, guarded(getattr(socket.socket, name)))
        for name in ("gethostbyname", "gethostbyname_ex", "gethostbyaddr", "getnameinfo"):
            patch.setattr(socket, name, refuse)
        patch.setattr(socket.socket, "listen", listen_inside)
        patch.setattr(socket, "getaddrinfo", numbers_only)
        patch.setattr(subprocess.Popen, "_execute_child", refuse)
        # uvloop goes past the socket module, so it has guards of its own.
        patch.setattr(uvloop.Loop, "getaddrinfo", loop_looks_up)
        for name in ("getnameinfo", "create_datagram_endpoint", "subprocess_exec"):
            patch.setattr(uvloop.Loop, name, refuse)
        for name, address_of in _LOOP_CONNECTS.items():
            patch.setattr(uvloop.Loop, name, guarded(getattr(uvloop.Loop, name), address_of))
        yield fence
