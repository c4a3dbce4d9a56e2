"""The hub's frames, against those of `websockets`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import PayloadTooBig
from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Frame, Opcode
from websockets.protocol import CLIENT, Protocol

from sadari.api.serving.frames import WINDOW_BITS, FrameReader, joined_frame, text_frame
from sadari.protocol.messages import MAX_MESSAGE_BYTES


def client(compresses):
    protocol = Protocol(CLIENT, max_size=None)
    protocol.extensions = [PerMessageDeflate(True, True, WINDOW_BITS, WINDOW_BITS)] if compresses else []
    return protocol


def sent_in_parts(parts, compresses):
    sender = client(compresses)
    sender.send_text(parts[0], fin=len(parts) == 1)
    for number, part in enumerate(parts[1:], 2):
        sender.send_ping(b"between")
        sender.send_continuation(part, fin=number == len(parts))
    return b"".join(sender.data_to_send())


def messages_in(reader, data):
    reader.feed(data)
    return [frame.data for frame in iter(reader.read, None) if frame.opcode is Opcode.TEXT and frame.fin]


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_plain_frame_is_as_the_library_makes_it(size):
    payload = b"a" * size
    assert text_frame(payload, False) == Frame(Opcode.TEXT, payload).serialize(mask=False)


@pytest.mark.parametrize("compresses", [False, True])
@pytest.mark.parametrize("size", [0, 250, 260, 70_000, 800_000])
def test_a_client_reads_a_joined_frame_as_one_message(size, compresses):
    own, shared, reader = "[가람,".encode(), b"0123456789" * (size // 10) + b"]", client(compresses)
    reader.receive_data(joined_frame(own, shared, compresses) + text_frame(shared, compresses))
    assert [frame.data for frame in reader.events_received()] == [own + shared, shared]


def test_the_shared_end_of_a_joined_frame_is_compressed():
    assert len(joined_frame(b"[", b"a" * 10_000, True)) < 200


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.lists(st.binary(max_size=300), min_size=1, max_size=4), max_size=4),
    st.integers(1, 400),
    st.booleans(),
)
def test_messages_come_out_whole_however_they_are_fragmented_and_cut(messages, step, compresses):
    data, reader = b"".join(sent_in_parts(parts, compresses) for parts in messages), FrameReader(compresses)
    pieces = (data[start : start + step] for start in range(0, len(data), step))
    assert [each for piece in pieces for each in messages_in(reader, piece)] == list(map(b"".join, messages))
    assert reader.is_empty


@pytest.mark.parametrize("compresses", [False, True])
def test_the_limit_on_a_message_holds_for_the_sum_of_its_fragments(compresses):
    half = b" " * (MAX_MESSAGE_BYTES // 2)
    assert messages_in(FrameReader(compresses), sent_in_parts([half, half, b""], compresses)) == [half * 2]
    with pytest.raises(PayloadTooBig):
        messages_in(FrameReader(compresses), sent_in_parts([half, half, b" "], compresses))
