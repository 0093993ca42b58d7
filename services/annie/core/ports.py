"""Taking a port, or saying plainly why it cannot be had."""

import errno
import socket

from annie.core.addresses import WebService
from annie.core.errors import AnnieError


def free_port(preferred: int) -> int:
    try:
        listener = socket.create_server(("127.0.0.1", preferred))
    except OSError:
        listener = socket.create_server(("127.0.0.1", 0))
    with listener:
        return int(listener.getsockname()[1])


def listen(service: WebService, host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        variable = f"ANNIE_{service.upper()}_PORT"
        if error.errno == errno.EADDRINUSE:
            problem = f"Port {port} is taken. Stop what uses it, or set {variable} to a free port."
        else:
            problem = (
                f"Cannot listen on {host} port {port}. "
                f"Set ANNIE_HOST to an address of this machine and {variable} to a port above 1023."
            )
        raise AnnieError(problem) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
