"""Where the hub listens, and by what address people reach it."""

import os
import socket
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import ifaddr

from sadari.rules.refusal import SadariError

_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "bridge",
    "utun",
    "tun",
    "wg",
    "tailscale",
)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as error:
        cause = (
            os.strerror(error.errno)
            if isinstance(error, OSError) and error.errno and error.errno > 0
            else error
        )
        raise SadariError(f"Cannot listen on {host} port {port}: {cause}. See --host and --port.") from None


def local_url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_address() -> str:
    """The address that a phone on the same network most likely reaches: a real adapter's, private if any."""
    found = [
        (adapter.name.startswith(_VIRTUAL_ADAPTERS), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    ]
    if not found:
        raise SadariError("--lan found no network address. Connect to a network, or give --public-url.")
    return min(found, key=lambda candidate: candidate[:2])[2]


def read_origin(flag: str, typed: str) -> str:
    """A URL as a browser writes it in `Origin`."""
    try:
        url = urlsplit(typed.strip().lower())
        if url.scheme in ("http", "https") and url.hostname and url.path in ("", "/") and url.port != 0:
            return f"{url.scheme}://{url.netloc}".removesuffix(":80" if url.scheme == "http" else ":443")
    except ValueError:
        pass
    raise SadariError(f"{flag} is an address without a path, such as https://sadari.example, not {typed!r}.")
