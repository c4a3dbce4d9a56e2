import pytest

from sadari.lists.limits import MAX_BYTES, MAX_LINE_LENGTH, MAX_ROWS
from sadari.lists.reader import read_list
from sadari.lists.reading import Choices
from sadari.rules.refusal import Refusal
from tests.load.list_shapes import SHAPES


def test_a_roster_at_every_limit_is_read_whole_and_each_column_is_offered():
    body = SHAPES["roster"]()
    assert 0.97 * MAX_BYTES < len(body) <= MAX_BYTES
    names = [line.split(",")[1].strip() for line in body.decode().splitlines()[1:]]
    reading = read_list(body, Choices())
    assert (reading.entries, reading.row_count) == (names, MAX_ROWS)
    offered = {option.label: (option.sample[0], option.count) for option in reading.readings}
    assert (offered["Email"], offered["Phone"]) == (("p1", MAX_ROWS - 1), ("0001", MAX_ROWS - 1))


@pytest.mark.parametrize("contact", ["+12345678", "0********", "０１０－＊＊＊＊－０００１", "a＠b.org"])
def test_the_shortest_and_most_masked_contacts_pass_the_quick_test_and_are_taken_out(contact):
    body = f"Name,Class\nNora {contact},A\nOmar,B".encode()
    assert read_list(body, Choices()).entries == ["Nora", "Omar"]


def test_the_refusal_of_a_long_line_names_that_limit():
    with pytest.raises(Refusal, match="100,000 characters if it is all on one line"):
        read_list(b"a" * (MAX_LINE_LENGTH + 1), Choices())
