"""Which addresses may be fetched. Pure functions: nothing here touches the network."""

import ipaddress
from collections.abc import Collection, Iterable
from contextlib import suppress

import httpx

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")
_PROTOCOL_ASSIGNMENTS = ipaddress.ip_network("192.0.0.0/24")
_PRIVATE = "That address is on a private network. ANNIE_FETCH_ALLOW can make an exception."


class Forbidden(Exception):
    pass


def checked_url(url: str, allowed: Collection[str]) -> httpx.URL:
    """As far as the address alone can tell. `check_addresses` has the last word."""
    try:
        parsed = httpx.URL(url.strip())
        host = parsed.raw_host.decode()
    except (httpx.InvalidURL, ValueError):
        raise Forbidden("That is not a web address.") from None
    if parsed.scheme not in ("http", "https") or not host or not 0 < port_of(parsed) < 65536:
        raise Forbidden("Only http and https addresses can be fetched.")
    if parsed.userinfo:
        raise Forbidden("An address with a user name or password is not fetched.")
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        check_addresses(parsed, ["127.0.0.1"], allowed)
    with suppress(ValueError):
        check_addresses(parsed, [host], allowed)
    return parsed


def check_addresses(url: httpx.URL, addresses: Iterable[str], allowed: Collection[str]) -> None:
    """Every address that the name resolves to must be public, or one could be picked later."""
    host = f"[{url.host}]" if ":" in url.host else url.host
    if f"{host}:{port_of(url)}" not in allowed and not all(map(is_public, addresses)):
        raise Forbidden(_PRIVATE)


def is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        # These carry an IPv4 address inside them, which is where they lead.
        inner = address.ipv4_mapped or address.sixtofour
        if inner or address in _NAT64:
            return is_public(str(inner or ipaddress.IPv4Address(int(address) & 0xFFFFFFFF)))
        return address.is_global and address in _GLOBAL_UNICAST
    return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS


def port_of(url: httpx.URL) -> int:
    return url.port if url.port is not None else 443 if url.scheme == "https" else 80
