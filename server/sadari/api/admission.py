"""Admission control: origins, the count of sockets, and the rate limits."""

from collections import Counter
from ipaddress import IPv6Address, IPv6Network

from starlette.requests import HTTPConnection

from sadari.api.settings import Settings
from sadari.api.socket.cheering import CheerBudget
from sadari.hub import metrics
from sadari.hub.pacing import Pacer
from sadari.hub.rates import RateLimit, SharedRateLimit
from sadari.store.interface import Store

# The parts of the event loop's time that the sockets of one address may take together.
PLAYERS_SHARE, OUTSIDERS_SHARE = 0.8, 0.1


class Admission:
    def __init__(self, settings: Settings, store: Store) -> None:
        limits = self.limits = settings.limits
        self.players = Pacer(PLAYERS_SHARE)
        self.outsiders = Pacer(OUTSIDERS_SHARE)
        self.cheers = CheerBudget()
        self.commands = RateLimit("commands", limits.commands_per_second, limits.command_burst)
        self.joins = RateLimit.per_minute("joins", limits.joins_per_minute)
        self.new_rooms = SharedRateLimit(RateLimit.per_minute("rooms", limits.rooms_per_minute), store)
        self.qr_codes = SharedRateLimit(RateLimit("qr_codes", per_second=10, burst=100), store)
        self.bills = SharedRateLimit(RateLimit("bills", per_second=20, burst=200), store)
        self.lists = SharedRateLimit(RateLimit("lists", per_second=10, burst=400), store)
        self.exports = SharedRateLimit(RateLimit("exports", per_second=1, burst=limits.export_burst), store)
        self._wrong_codes = SharedRateLimit(
            RateLimit.per_minute("wrong_codes", limits.wrong_codes_per_minute), store
        )
        self._origins = {settings.public_url, *settings.allowed_origins} - {""}
        self._sockets = 0
        self._sockets_by_address: Counter[str] = Counter()

    def allows_origin(self, connection: HTTPConnection) -> bool:
        origin = connection.headers.get("origin", "").lower()
        own = connection.headers.get("host", "").lower()
        return not origin or origin in self._origins or origin in (f"http://{own}", f"https://{own}")

    async def count_guess(self, address: str, is_right: bool, room: str = "") -> None:
        """Count a code that was looked up, or tried on one `room`. Each of those has a limit of its own.

        Past the limit a right code is refused too, or a guesser would still learn which it is.
        """
        if is_right:
            await self._wrong_codes.check(f"{address} {room}")
        else:
            await self._wrong_codes.spend(f"{address} {room}")

    def has_room_for(self, address: str) -> bool:
        per_address = self.limits.max_sockets_per_address or self.limits.max_sockets
        return self._sockets < self.limits.max_sockets and self._sockets_by_address[address] < per_address

    def count_sockets(self, address: str, change: int) -> None:
        self._sockets += change
        self._sockets_by_address[address] += change
        if not self._sockets_by_address[address]:
            del self._sockets_by_address[address]
        metrics.SOCKETS.set(self._sockets)


def address_of(connection: HTTPConnection) -> str:
    """One IPv6 subscriber holds a whole /64, so that counts as one address."""
    host = connection.client.host if connection.client else ""
    if ":" not in host:
        return host
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
