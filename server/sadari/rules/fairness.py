"""How a round follows from a committed seed: scheme `sadari/1`, as docs/fairness.md gives it to the bit."""

import hmac
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from sadari.rules.bits import bits, shuffle
from sadari.rules.bridge import Bridge
from sadari.rules.records import SCHEME, BridgeMode, LadderMode, LadderRound, Round

SEED_BYTES = 32


def commit(seed: bytes) -> str:
    return sha256(seed).hexdigest()


@dataclass(frozen=True, kw_only=True)
class Terms:
    """All that is fixed when a round starts. The mode tells the game, and `size` is its height or length."""

    room: str
    number: int
    mode: LadderMode | BridgeMode
    size: int
    names: Sequence[str]
    results: Sequence[str]
    nonces: Sequence[str]

    @classmethod
    def of(cls, round: Round) -> Self:
        return cls(
            room=round.room,
            number=round.number,
            mode=round.mode,
            size=round.height if isinstance(round, LadderRound) else round.length,
            names=round.names,
            results=round.results if isinstance(round, LadderRound) else (),
            nonces=round.nonces,
        )

    def chance(self, seed: bytes) -> "Chance":
        return Chance(self, hmac.digest(seed, self._fields(), "sha256"))

    def fingerprint(self, commitment: str, extra_rungs: Iterable[tuple[int, int]] = ()) -> str:
        rungs = [f"{row}:{gap}" for row, gap in sorted(extra_rungs)]
        return sha256(self._fields() + _encode(commitment, len(rungs), *rungs)).hexdigest()

    def _fields(self) -> bytes:
        game = "ladder" if isinstance(self.mode, LadderMode) else "bridge"
        lists = (_encode(len(items), *items) for items in (self.names, self.results, self.nonces))
        return _encode(SCHEME, self.room, self.number, game, self.mode, self.size) + b"".join(lists)


@dataclass(frozen=True)
class Chance:
    """Everything that a round leaves to chance. `key`, the round key, is secret until the round ends."""

    terms: Terms
    key: bytes

    def ladder_key(self) -> bytes:
        return self._key_for("rungs")

    def slots(self) -> tuple[int, ...]:
        """For each column, the index of the result under it."""
        columns = len(self.terms.names)
        if self.terms.mode is LadderMode.CLASSIC:
            return tuple(range(columns))
        return shuffle(self._key_for("slots"), columns)

    def layouts(self) -> tuple[str, ...]:
        """Each racer's safe panels. A relay has one bridge for all."""
        shared = self.terms.mode is BridgeMode.RELAY
        keys = (self._key_for(f"bridge/{0 if shared else index}") for index in range(len(self.terms.names)))
        return tuple(Bridge.from_bits(bits(key, 0, self.terms.size)).layout for key in keys)

    def order(self) -> tuple[int, ...]:
        """The racers' indexes in a relay's turn order."""
        return shuffle(self._key_for("order"), len(self.terms.names))

    def _key_for(self, label: str) -> bytes:
        return hmac.digest(self.key, label.encode(), "sha256")


def _encode(*fields: str | int) -> bytes:
    encoded = (str(field).encode() for field in fields)
    return b"".join(len(field).to_bytes(4) + field for field in encoded)
