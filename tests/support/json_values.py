"""For damaging JSON documents on purpose."""

from copy import deepcopy

from hypothesis import strategies as st

_TEXT = st.text(st.characters() | st.sampled_from("\ud800\x00\x1b,"), max_size=8)
_SCALARS = st.none() | st.booleans() | st.integers() | st.integers(-2, 6) | st.floats() | _TEXT
JSON_VALUES = st.recursive(
    _SCALARS, lambda inner: st.lists(inner) | st.dictionaries(_TEXT, inner), max_leaves=5
)


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def with_value(document, path, value):
    parent = document = deepcopy(document)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    return document
