"""`sadari serve`."""

import asyncio
import sys
from dataclasses import asdict
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated

import segno
import structlog
from cyclopts import App, Parameter
from cyclopts.config import Env

from sadari.api.logs import configure_logs
from sadari.api.serving import server
from sadari.api.settings import Settings
from sadari.cli import network
from sadari.cli.beacon import chain_in, read_relays
from sadari.cli.storage import Storage
from sadari.cli.streams import drop_failed_writes
from sadari.hub.limits import Limits
from sadari.rules.refusal import SadariError
from sadari.store.interface import StoreUnavailable

serve = App(name="serve", config=Env("SADARI_", command=False))


@serve.default
def run(
    *,
    host: str | None = None,
    port: int = 8000,
    lan: bool = False,
    public_url: str = "",
    storage: Storage = Storage(),
    workers: int = 1,
    allow_origin: tuple[str, ...] = (),
    trusted_proxy: tuple[str, ...] = (),
    plain_asgi: bool = False,
    beacon: tuple[str, ...] = (),
    beacon_chain: Path | None = None,
    limits: Annotated[Limits, Parameter(name="*", group="Limits")] = Limits(),
) -> None:
    """Run the hub, for rooms in the browser.

    Parameters
    ----------
    host
        The address to listen on: 127.0.0.1, or with --lan, all.
    port
        The port to listen on.
    lan
        Let phones on this network join, and print their address and its QR code.
    public_url
        The address that people use, for links and QR codes, such as https://sadari.example.
    workers
        Processes that serve the port. More than one needs Redis, and a system other than Windows.
    allow_origin
        Another origin whose pages may open sockets. Repeat it for more.
    trusted_proxy
        The address or network of a proxy whose X-Forwarded-For is believed. Repeat it for more.
    plain_asgi
        Send through ASGI's own calls, in place of the faster path.
    beacon
        A drand relay to fetch public draws' signatures from, or `public` for the League of Entropy's.
        Repeat it for more. Without it the hub contacts nobody.
    beacon_chain
        Use another chain than quicknet, given as the JSON of a relay's /info.
    """
    _check(storage, workers, trusted_proxy, limits)
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    with network.listen(host, port) as listener:
        port = listener.getsockname()[1]
        public_url = public_url or (network.local_url(network.lan_address(), port) if lan else "")
        settings = Settings(
            data=storage.file,
            redis_url=storage.redis,
            wait_replicas=storage.wait_replicas,
            public_url=public_url and network.read_origin("--public-url", public_url),
            allowed_origins=tuple(network.read_origin("--allow-origin", origin) for origin in allow_origin),
            beacon_chain=chain_in(beacon_chain),
            beacon_relays=tuple(read_relays(beacon)),
            limits=limits,
        )
        configure_logs()
        kept_in = asyncio.run(_try_store(settings))
        # These lines are a courtesy, and a service may have nowhere to print them.
        drop_failed_writes(sys.stdout)
        print(f"Sadari is at {settings.public_url or network.local_url(host, port)}")
        print(f"Rooms are kept in {kept_in}")
        if lan:
            segno.make_qr(settings.public_url).terminal(compact=True)
        sys.stdout.flush()
        if not server.run(settings, listener, workers, trusted_proxy, plain_asgi):
            raise SadariError("The hub could not start.")


def _check(storage: Storage, workers: int, proxies: tuple[str, ...], limits: Limits) -> None:
    for name, value in {"workers": workers, **asdict(limits)}.items():
        if value is not None and value < 1:
            raise SadariError(f"--{name.replace('_', '-')} is 1 or more, not {value}.")
    if workers > 1 and sys.platform == "win32":
        # There uvicorn's workers wait with select(), which fails past 512 sockets.
        raise SadariError("Windows cannot share a port among workers. Run a hub on each of several ports.")
    if workers > 1 and storage.redis is None:
        raise SadariError("More than one worker needs --redis: a SQLite file serves a single one.")
    for proxy in proxies:
        try:
            ip_network(proxy)
        except ValueError:
            raise SadariError(f"--trusted-proxy is an address or a network, not {proxy!r}.") from None


async def _try_store(settings: Settings) -> str:
    """Fail now, in one line, and not in each worker."""
    try:
        store = await settings.open_store()
    except StoreUnavailable as error:
        raise SadariError(error) from None
    try:
        for warning in await store.warnings():
            structlog.get_logger().warning("store_setting", detail=warning)
        return store.describe()
    finally:
        await store.close()
