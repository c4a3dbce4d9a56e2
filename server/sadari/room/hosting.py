"""The room's own settings and keys."""

from msgspec.structs import replace

from sadari.room import commands, events
from sadari.room.decision import Decision
from sadari.room.state import hash_secret
from sadari.rules.results import read_title


def set_room(decision: Decision, command: commands.SetRoom) -> None:
    present = decision.room.settings
    asked = {name: getattr(command, name) for name in present.__struct_fields__}
    settings = replace(present, **{name: value for name, value in asked.items() if value is not None})
    settings = replace(settings, title=read_title(settings.title))
    if settings != present:
        decision.add(events.RoomSet(**decision.stamp, settings=settings))


def change_code(decision: Decision, _: commands.ChangeCode) -> None:
    decision.add(events.CodeChanged(**decision.stamp, code=decision.situation.new_code))


def change_host_key(decision: Decision, command: commands.ChangeHostKey) -> None:
    host_key = hash_secret(command.host_key)
    decision.add(events.HostKeyChanged(**decision.stamp, host_key=host_key, changer=decision.actor.token))


def delete_room(decision: Decision, _: commands.DeleteRoom) -> None:
    decision.add(events.RoomDeleted(**decision.stamp))
