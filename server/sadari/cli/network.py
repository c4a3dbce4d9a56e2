"""Where the hub listens, and by what address people reach it."""

import errno
import math
import os
import re
import socket
import sys
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr

from sadari.cli.default_route import default_route_metric
from sadari.rules.refusal import SadariError

# Each matches the start of a name on Linux and macOS, or a word of the description on Windows.
_VPN = re.compile(r"^(?:u?tun|tap|wg|ppp|ipsec)|vpn|tunnel|wintun|wireguard|tailscale|zerotier", re.I)
_VIRTUAL = re.compile(r"^(?:docker|br-|veth|virbr|vmnet|vbox|bridge)|virtual", re.I)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as error:
        message = f"Cannot listen on {host} port {port}: {_cause_of(error)}. See --host and --port."
        raise SadariError(message) from None


def _cause_of(error: Exception) -> str:
    if not isinstance(error, OSError) or not error.errno or error.errno < 0:
        return str(error)
    if error.errno == errno.EADDRINUSE:
        return "Address already in use"
    if sys.platform == "win32":
        from ctypes import FormatError

        # The C library has no words for Winsock's errors.
        return FormatError(error.errno).rstrip(". ")
    return os.strerror(error.errno)


def local_url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_address() -> str:
    """The address that a phone on the same network most likely reaches."""
    found = [
        (adapter, address)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    ]
    if not found:
        raise SadariError("--lan found no network address. Connect to a network, or give --public-url.")
    _, best = min(found, key=lambda candidate: _rank(*candidate))
    return str(best)


def _rank(adapter: ifaddr.Adapter, address: IPv4Address) -> tuple[float, ...]:
    """Lowest is best. A VPN comes last even if it has the default route, since phones are not on it."""
    # On Windows `name` is a GUID, and `nice_name` the description. Elsewhere they are the same.
    name, metric = adapter.nice_name, default_route_metric(adapter)
    return (
        bool(_VPN.search(name)),
        math.inf if metric is None else metric,
        bool(_VIRTUAL.search(name)),
        not address.is_private,
    )


def read_origin(flag: str, typed: str) -> str:
    """A URL as a browser writes it in `Origin`."""
    try:
        url = urlsplit(typed.strip().lower())
        if url.scheme in ("http", "https") and url.hostname and url.path in ("", "/") and url.port != 0:
            return f"{url.scheme}://{url.netloc}".removesuffix(":80" if url.scheme == "http" else ":443")
    except ValueError:
        pass
    raise SadariError(f"{flag} is an address without a path, such as https://sadari.example, not {typed!r}.")
