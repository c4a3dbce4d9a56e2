"""Recomputes an ended round from its seed, and names the first thing that differs."""

from codecs import BOM_UTF8
from collections.abc import Mapping

import msgspec
import regex
from msgspec import UNSET
from msgspec.structs import replace

from sadari.games.registry import Round, game_of
from sadari.rules.beacon import QUICKNET, Beacon, Chain, read_signature, seed_from
from sadari.rules.checks import UnreadableRecord, require, same
from sadari.rules.fairness import Chance, commitment_to
from sadari.rules.reading import narrow, quotable
from sadari.rules.records import SCHEME, SCHEME_2, RoundStatus

Record = bytes | str | Mapping[str, object] | Round

_DECODER: msgspec.json.Decoder[Round] = msgspec.json.Decoder(Round)


def verify(record: Record, fingerprint: str | None = None, *, chain: Chain = QUICKNET) -> Round:
    """Return the round if its record holds; raise `RecordMismatch` or `UnreadableRecord` if not.

    Once a seed is public, anyone can make another consistent record from it. Pass the `fingerprint` that
    was on screen (16 digits or more, else `ValueError`) to rule those out.

    Nothing proves a record's `status`, `end_reason` or times. They are only what the record says.

    A beacon has to be quicknet's or that of `chain`, since an operator could make a chain of their own.
    """
    round = _read_ended(record)
    _check_seed(round, chain)
    chance = _check_terms(round)
    _check_status(round)
    _check_seen(round, fingerprint)
    game_of(round).check(round, chance)
    return round


def complete(
    terms: Record, signature: str, fingerprint: str | None = None, *, chain: Chain = QUICKNET
) -> Round:
    """The verified record that a public draw's saved terms come to with its beacon's signature."""
    round, signature = read_record(terms), read_signature(signature)
    beacon = beacon_of(round)
    _check_signature(replace(beacon, signature=signature), chain)
    _check_terms(replace(round, seed=seed_from(signature).hex()))
    game = game_of(round)
    return verify(game.complete(round, signature) if round.seed is UNSET else round, fingerprint, chain=chain)


def beacon_of(round: Round) -> Beacon:
    """The beacon that decides, or has decided, a round."""
    if (beacon := game_of(round).beacon(round)) is None:
        raise UnreadableRecord("This round has no beacon, so no signature completes it.")
    if round.status is RoundStatus.CANCELLED and round.seed is UNSET:
        raise UnreadableRecord("This draw was cancelled before its beacon's time, so it has no result.")
    return beacon


def trusted_chain(beacon: Beacon, also: Chain) -> Chain:
    """The beacon's chain, if that is quicknet or `also`."""
    chain = QUICKNET if beacon.chain == QUICKNET.hash else also
    require(beacon.chain == chain.hash, "beacon.chain", "this verifier was not told to trust that chain")
    return chain


def read_fingerprint(typed: str) -> str:
    digits = regex.sub(r"[\s-]", "", narrow(typed)).lower()
    if not regex.fullmatch("[0-9a-f]{16,64}", digits):
        raise ValueError(f"A fingerprint is 16 to 64 hex digits, not “{quotable(typed)}”.")
    return digits


def _read_ended(record: Record) -> Round:
    round = read_record(record)
    if round.seed is UNSET and game_of(round).beacon(round):
        raise UnreadableRecord(f"These terms await the signature of drand's round {beacon_of(round).round}.")
    if round.seed is UNSET:
        raise UnreadableRecord("The record has no seed: a round publishes it when it ends.")
    return round


def read_record(record: Record) -> Round:
    """A record of a known scheme, ended or not, with nothing checked."""
    round = _decode(record)
    if round.scheme not in (SCHEME, SCHEME_2):
        known = f"{SCHEME} and {SCHEME_2}"
        raise UnreadableRecord(f"The scheme is {quotable(round.scheme)!r}; this version knows {known}.")
    return round


def _decode(record: Record) -> Round:
    try:
        text = record if isinstance(record, bytes | str) else msgspec.json.encode(record)
        return _DECODER.decode((text.encode() if isinstance(text, str) else text).removeprefix(BOM_UTF8))
    except (ValueError, TypeError, RecursionError) as error:
        raise UnreadableRecord(f"This is not a round's record: {str(error)!r:.200}") from error


def _check_seed(round: Round, chain: Chain) -> None:
    require(bool(regex.fullmatch("[0-9a-f]{64}", str(round.seed))), "seed", "it is not 64 hex digits")
    if (beacon := game_of(round).beacon(round)) is None:
        same("commitment", round.commitment, commitment_to(bytes.fromhex(str(round.seed))))
        return
    _check_signature(beacon, chain)
    same("seed", round.seed, seed_from(str(beacon.signature)).hex())
    require(
        not round.commitment and not any(round.nonces), "nonces", "a public draw has no nonce or commitment"
    )
    same("status", round.status, RoundStatus.FINISHED)


def _check_signature(beacon: Beacon, chain: Chain) -> None:
    is_signed = trusted_chain(beacon, chain).has_signed(beacon.round, str(beacon.signature))
    require(is_signed, "beacon.signature", f"it is not the chain's signature of round {beacon.round}")


def _check_terms(round: Round) -> Chance:
    seed, game = bytes.fromhex(str(round.seed)), game_of(round)
    require(len(set(round.players)) == len(round.players), "players", "an id occurs twice")
    lengths = {len(round.players), len(round.names), len(round.nonces)}
    require(len(lengths) == 1, "names", "the lists differ in length")
    terms = game.terms(round)
    same("scheme", round.scheme, terms.scheme)
    same("fingerprint", round.fingerprint, terms.fingerprint(round.commitment, game.additions(round)))
    return terms.chance(seed)


def _check_status(round: Round) -> None:
    require(round.status is not RoundStatus.RUNNING, "status", "a round with a public seed has ended")
    if round.end_reason is not None:
        same("status", round.status, round.status_on_ending(round.end_reason))


def _check_seen(round: Round, fingerprint: str | None) -> None:
    seen = "" if fingerprint is None else read_fingerprint(fingerprint)
    require(round.fingerprint.startswith(seen), "fingerprint", f"it is not the one seen, {seen}")
