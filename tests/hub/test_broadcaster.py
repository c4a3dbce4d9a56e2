from types import SimpleNamespace

from sadari.hub.broadcaster import LARGE_WELCOME_BYTES, Broadcaster
from sadari.hub.replay import CHUNK_BYTES, Encoded
from sadari.protocol.messages import Bookmark


def costly(sizes, seqs):
    """For resumes from these `seqs` in turn, whether each must wait, after events of these sizes."""
    broadcaster = Broadcaster("room", SimpleNamespace(store=None, tasks=None))
    broadcaster.buffer.append([Encoded(at=0, public=b"0" * size) for size in sizes])
    return [broadcaster.is_costly_welcome(None, Bookmark(seq=seq, at=0)) for seq in seqs]


def test_a_long_resume_waits_its_turn_unless_it_shares_anothers_chunk():
    assert costly([CHUNK_BYTES, CHUNK_BYTES, 100], [0, 0, 1, 0, 2]) == [True, False, True, False, False]


def test_a_very_large_resume_waits_its_turn_even_when_it_is_shared():
    assert costly([LARGE_WELCOME_BYTES], [0, 0]) == [True, True]
