"""Where the server listens."""

import socket
from ipaddress import ip_address

from mazevision.errors import MazevisionError, UsageError

LOOPBACK = "127.0.0.1"
UNASSIGNED = "192.0.2.1", 9  # reserved for examples; connecting by UDP picks a route and sends nothing


def listen(port: int, *, share: bool) -> list[socket.socket]:
    """Return sockets on loopback and, if sharing, on the local network. Port 0 is any free one."""
    sockets: list[socket.socket] = []
    for address in [LOOPBACK, network_address()] if share else [LOOPBACK]:
        try:
            sockets.append(socket.create_server((address, port)))
        except OSError as error:
            for opened in sockets:
                opened.close()
            cause = (error.strerror or str(error)).partition(" (")[0]
            raise UsageError(f"Cannot listen on port {port} ({cause}). Choose another --port.") from error
        port = sockets[0].getsockname()[1]
    return sockets


def network_address() -> str:
    """Return this computer's address as a phone on its network would call it."""
    fault = MazevisionError("This computer is on no network to share with. Join one, or leave out --share.")
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(UNASSIGNED)
            address: str = probe.getsockname()[0]
    except OSError as error:
        raise fault from error
    if ip_address(address).is_loopback:
        raise fault
    return address


def host_of(listener: socket.socket) -> str:
    """Return the socket's address as a browser writes it in the Host header."""
    address, port = listener.getsockname()
    return f"{address}:{port}".removesuffix(":80")
