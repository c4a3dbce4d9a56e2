from contextlib import contextmanager

import pytest

from sadari.rules.refusal import Refusal


@contextmanager
def refused(code, **params):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code, caught.value.message
    assert {name: caught.value.params.get(name) for name in params} == params
