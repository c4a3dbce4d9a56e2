"""Refusals that several parts of a room, and the layers above it, give."""

from sadari.rules.reading import quotable
from sadari.rules.refusal import ErrorCode, Refusal


def no_such_room() -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, "There is no such room. It may have expired, or been deleted.")


def wrong_code() -> Refusal:
    return Refusal(ErrorCode.WRONG_CODE, "That code opens no room. Ask the host for the present one.")


def forbidden(reason: str, message: str) -> Refusal:
    return Refusal(ErrorCode.FORBIDDEN, message, {"reason": reason})


def wrong_phase(reason: str, message: str, retry_after_ms: int | None = None) -> Refusal:
    return Refusal(ErrorCode.WRONG_PHASE, message, {"reason": reason}, retry_after_ms)


def unknown_player(player: str) -> Refusal:
    return Refusal(ErrorCode.UNKNOWN_PLAYER, f"There is no player “{quotable(player)}” here.")


def limit_reached(what: str, limit: int) -> Refusal:
    message = f"The limit of {limit:,} {what.replace('_', ' ')} has been reached."
    return Refusal(ErrorCode.LIMIT_REACHED, message, {"what": what, "limit": limit})


def unavailable(cause: object) -> Refusal:
    return Refusal(ErrorCode.UNAVAILABLE, f"{cause} Try again.", retry_after_ms=500)
