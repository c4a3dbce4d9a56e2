"""Adds randomness of a seat's own to each round, so that the hub cannot choose the outcome."""

from secrets import token_hex

from sadari.client.connection import Connection
from sadari.client.sender import Sender
from sadari.room.rounds import Contribute
from sadari.rules.refusal import ErrorCode, Refusal


async def contribute_nonces(connection: Connection, sender: Sender) -> None:
    """Send a nonce for each new commitment while the client has a seat. It runs until it is cancelled."""
    mirror = connection.mirror
    while True:
        await connection.until(lambda: mirror.contribution != mirror.contributed)
        due = mirror.contribution
        try:
            if due:
                await sender.send(Contribute, commitment=due.commitment, nonce=token_hex(16))
        except Refusal as refusal:
            # Any other refusal means that the round began or the seat went, and nobody waits for a nonce.
            if refusal.code is ErrorCode.UNAVAILABLE and not connection.failure:
                continue
        mirror.contributed = due
        connection.notify()
