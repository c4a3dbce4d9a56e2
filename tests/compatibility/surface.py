"""Prints, as JSON, what the installed version offers its users and what it needs from them.

It runs under version 1.0.0 and under this one. Each fact is a short sentence, so that two can be compared.
"""

import enum
import inspect
import json
from importlib import import_module
from importlib.metadata import version

from cyclopts import App

import sadari
from sadari import cli
from sadari.api import app
from sadari.protocol import messages, schema

offered, needed = set(), {}


def describe_command(name):
    found = getattr(import_module(f"sadari.cli.{cli._MODULES.get(name, name)}"), name)
    command = found if isinstance(found, App) else App(default_command=found)
    subject = f"sadari {name}"
    offered.add(subject)
    offered.update(f"{subject} reads {source.prefix}* variables" for source in command.config or ())
    needed[subject] = []
    for argument in command.assemble_argument_collection():
        if argument.children:
            continue
        field = argument.field_info
        if argument.index is not None:
            offered.add(f"{subject} takes {field.name} at {argument.index}")
        for flag in (name for name in argument.names if name.startswith("-")):
            offered.add(f"{subject} {flag} takes {argument.token_count()}")
            offered.update(f"{subject} {flag} {choice}" for choice in argument.get_choices() or ())
        if field.required:
            needed[subject].append(field.name)


def describe_call(subject, function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return
    offered.add(f"{subject} is {'awaited' if inspect.iscoroutinefunction(function) else 'called'}")
    needed[subject] = []
    for position, each in enumerate(parameters):
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            offered.add(f"{subject} takes {each.name} at {position}")
        if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
            offered.add(f"{subject} takes {each.name}=")
        if each.default is not each.empty:
            offered.add(f"{subject} has the default {each.name}={each.default!r}")
        elif each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            needed[subject].append(each.name)


def describe_class(subject, kind):
    exported = {name: getattr(sadari, name) for name in sadari.__all__}
    offered.update(f"{subject} is a {name}" for name, base in exported.items() if base in kind.__mro__)
    offered.update(
        f"{subject} is a {base.__name__}" for base in kind.__mro__ if base.__module__ == "builtins"
    )
    if issubclass(kind, enum.Enum):
        offered.update(f"{subject}.{member.name} is {member.value!r}" for member in kind)
    elif kind is not sadari.Client:
        describe_call(subject, kind)
    offered.update(
        f"{subject} matches {name} at {position}"
        for position, name in enumerate(getattr(kind, "__match_args__", ()))
    )
    for base in (base for base in kind.__mro__ if base.__module__.startswith("sadari")):
        for name in {*vars(base), *inspect.get_annotations(base)}:
            if not name.startswith("_") or name in ("__iter__", "__len__", "__contains__", "__getitem__"):
                offered.add(f"{subject}.{name}")
                if inspect.isroutine(member := getattr(kind, name, None)):
                    describe_call(f"{subject}.{name}", member)


def describe_export(subject, value):
    offered.add(subject)
    if inspect.ismodule(value):
        for name in value.__all__:
            describe_export(f"{subject}.{name}", getattr(value, name))
    elif inspect.isclass(value):
        describe_class(subject, value)
    elif inspect.isroutine(value):
        describe_call(subject, value)


def describe_messages():
    """The tagged types of the protocol's schema: each command, event and reply."""
    for definition in schema.protocol_schema()["$defs"].values():
        fields = definition.get("properties", {})
        if "enum" in fields.get("type", {}):
            subject = f"{'command' if 'id' in fields else 'message'} {fields['type']['enum'][0]}"
            offered.update(f"{subject} has {name}" for name in fields)
            if "id" in fields:
                needed[subject] = definition["required"]
    offered.update(f"close code {code.value}" for code in messages.CloseCode)


if __name__ == "__main__":
    describe_export("sadari", sadari)
    for name in cli._COMMANDS:
        describe_command(name)
    describe_messages()
    offered.update(f"route {method} {route.path}" for route in app._ROUTES for method in route.methods)
    print(json.dumps({"version": version("sadari"), "offered": sorted(offered), "needed": needed}))
