"""Provably fair ladder draws and glass-bridge races: the rules, `verify` and an asyncio client.

Only what `__all__` lists is public. Each name is imported on first use, so `import sadari` is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sadari.client import events as events
    from sadari.client.hosting import Client as Client
    from sadari.client.opening import connect as connect
    from sadari.client.opening import create_room as create_room
    from sadari.protocol.state import State as State
    from sadari.rules.bridge import Bridge as Bridge
    from sadari.rules.bridge import BridgeGame as BridgeGame
    from sadari.rules.bridge import BridgeGameStatus as BridgeGameStatus
    from sadari.rules.bridge import BridgeMoveCommand as BridgeMoveCommand
    from sadari.rules.bridge import BridgeRetryCommand as BridgeRetryCommand
    from sadari.rules.ladder import Ladder as Ladder
    from sadari.rules.ladder import Rungs as Rungs
    from sadari.rules.names import ParticipantName as ParticipantName
    from sadari.rules.names import Participants as Participants
    from sadari.rules.records import BridgeRound as BridgeRound
    from sadari.rules.records import LadderRound as LadderRound
    from sadari.rules.records import Outcome as Outcome
    from sadari.rules.records import Racer as Racer
    from sadari.rules.refusal import ErrorCode as ErrorCode
    from sadari.rules.refusal import Refusal as Refusal
    from sadari.rules.refusal import SadariError as SadariError
    from sadari.rules.results import LadderResults as LadderResults
    from sadari.rules.verification import RecordMismatch as RecordMismatch
    from sadari.rules.verification import UnreadableRecord as UnreadableRecord
    from sadari.rules.verification import verify as verify
else:
    _MODULES = {
        "client.events": ["events"],
        "client.hosting": ["Client"],
        "client.opening": ["connect", "create_room"],
        "protocol.state": ["State"],
        "rules.bridge": [
            "Bridge",
            "BridgeGame",
            "BridgeGameStatus",
            "BridgeMoveCommand",
            "BridgeRetryCommand",
        ],
        "rules.ladder": ["Ladder", "Rungs"],
        "rules.names": ["ParticipantName", "Participants"],
        "rules.records": ["BridgeRound", "LadderRound", "Outcome", "Racer"],
        "rules.refusal": ["ErrorCode", "Refusal", "SadariError"],
        "rules.results": ["LadderResults"],
        "rules.verification": ["RecordMismatch", "UnreadableRecord", "verify"],
    }
    _HOMES = {name: module for module, names in _MODULES.items() for name in names}
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'sadari' has no attribute {name!r}")
        module = import_module(f"sadari.{_HOMES[name]}")
        globals()[name] = module if name == "events" else getattr(module, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
