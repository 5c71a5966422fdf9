import shutil
from pathlib import Path

import pytest

from partyhost.rooms.web.seating import EVENING_SECONDS, Seating

SAMPLE = Path(__file__).with_name("seats-v1.json")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "seats.json"


def test_version_1_still_loads(file):
    shutil.copy(SAMPLE, file)
    seating = Seating(file, clock=lambda: 1_800_000_600)
    assert (seating.code, seating.player_of("sample")) == ("042817", "Zoé")


def test_seats_code_and_releases_outlive_a_restart(file):
    first = Seating(file)
    ana, ben = first.take("Ana"), first.take("Ben")
    first.release("Ben")
    second = Seating(file)
    assert (second.code, second.player_of(ana), second.player_of(ben)) == (first.code, "Ana", None)


def test_tokens_are_long_and_the_file_does_not_hold_them(file):
    seating = Seating(file)
    tokens = {seating.take("Ana") for _ in range(5)}
    assert len(tokens) == 5
    assert all(len(token) >= 43 and token not in file.read_text() for token in tokens)
    assert file.stat().st_mode & 0o077 == 0


def test_a_seat_lapses_after_an_evening_unless_its_phone_is_seen(file):
    now = 0
    seating = Seating(file, clock=lambda: now)
    ana, ben = seating.take("Ana"), seating.take("Ben")
    now = EVENING_SECONDS - 100
    seating.renew(["Ana"])
    now = EVENING_SECONDS + 100
    for each in (seating, Seating(file, clock=lambda: now)):
        assert (each.player_of(ana), each.player_of(ben), each.is_free("Ben")) == ("Ana", None, True)


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"[]", b'{"version": 1}', SAMPLE.read_bytes()[:60]])
def test_a_damaged_file_is_replaced(file, content):
    file.write_bytes(content)
    token = Seating(file).take("Ana")
    assert Seating(file).player_of(token) == "Ana"


def test_a_newer_versions_file_is_left_alone(file):
    file.write_text('{"version": 2}')
    seating = Seating(file)
    assert seating.player_of(seating.take("Ana")) == "Ana"
    assert file.read_text() == '{"version": 2}'


def test_a_folder_that_cannot_be_written_stops_nothing(file):
    file.write_text("")
    seating = Seating(file / "under a file")
    assert seating.player_of(seating.take("Ana")) == "Ana"
