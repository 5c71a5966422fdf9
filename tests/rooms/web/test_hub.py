"""Who sees and does what, over real sockets."""

import dataclasses

import pytest
from rooms.web import scenes

from partyhost.language import phrasebook
from partyhost.messages import Notice, Tap
from partyhost.rooms.web import hub


def posted(events, kind):
    return [event for event in (events.get() for _ in range(events.qsize())) if isinstance(event, kind)]


@pytest.fixture
def table(serve):
    return serve(scenes.turn())


@pytest.fixture
def code(table):
    return table.invitation().code


def test_each_page_gets_only_what_is_its_own(table, code, wire):
    ana, ben = wire().sit(code, "Ana"), wire().sit(code, "Ben")
    stranger, chooser, screen = wire(), wire(), wire()
    stranger.hello()
    chooser.hello(code=code)
    screen.hello("table")
    table.show(dataclasses.replace(scenes.turn(moment=2), language="fr"))
    seen = {}
    for page in (ana, ben, chooser, screen, stranger):
        page.until(lambda state: state["language"] == "fr")
        words = ("volcano", "trombone", "walrus", "cheese", ana.token, ben.token)
        seen[page] = [word for word in words if word in "".join(page.traffic)]
    assert seen == {
        ana: ["volcano", "cheese", ana.token],
        ben: ["trombone", "cheese", ben.token],
        chooser: ["cheese"],
        screen: ["cheese"],
        stranger: [],
    }
    assert code not in "".join(stranger.traffic)


def test_a_tap_is_posted_in_the_name_of_its_seat(table, code, wire, events):
    ana = wire().sit(code, "Ana")
    assert posted(events, Notice) == [Notice("seat_taken", {"player": "Ana"})]
    assert [table.seated(name) for name in ("Ana", "Ben")] == [True, False]
    ana.press("1:down:2", text="ignored")
    ana.press("1:gap", text=" big\x1b[2J\r\nba\u202enana ")
    assert posted(events, Tap) == [Tap("Ana", "1:down:2"), Tap("Ana", "1:gap", "big [2J banana")]


def test_moves_that_are_not_offered_post_nothing(table, code, wire, events):
    ana, ben, chooser, screen = wire().sit(code, "Ana"), wire().sit(code, "Ben"), wire(), wire()
    chooser.hello(code=code)
    screen.hello("table")
    for other in (ben, chooser, screen, wire()):
        assert other.press("1:draw")["reason"] == "not_now"
    assert ana.press("1:gap", text=" \n")["reason"] == "no_text"
    table.show(scenes.turn(moment=2))
    assert ana.press("1:draw")["reason"] == "not_now"
    assert posted(events, Tap) == []


def test_a_message_sent_twice_counts_once_even_on_a_new_connection(code, wire, events, monkeypatch):
    monkeypatch.setattr(hub, "DOUBLE_TAP_SECONDS", 0)
    ana, again = wire().sit(code, "Ana"), wire()
    again.hello(token=ana.token)
    for page in (ana, ana, again):
        page.press("1:draw", id="same")
    assert len(posted(events, Tap)) == 1
    again.press("1:draw", id="another")
    assert len(posted(events, Tap)) == 1


def test_a_double_tap_counts_once(code, wire, events, monkeypatch):
    monkeypatch.setattr(hub, "DOUBLE_TAP_SECONDS", 600)
    ana = wire().sit(code, "Ana")
    for key in ("1:draw", "1:draw", "1:bluff"):
        ana.press(key)
    assert [tap.key for tap in posted(events, Tap)] == ["1:draw", "1:bluff"]


def test_a_flood_of_taps_does_not_reach_the_game(code, wire, events):
    ana, ben = wire().sit(code, "Ana"), wire().sit(code, "Ben")
    tabs = [wire() for _ in range(3)]
    for tab in tabs:
        tab.hello(token=ana.token)
    replies = [tab.press("1:gap", text=f"{id(tab)} {n}") for tab in tabs for n in range(35)]
    refused = [reply for reply in replies if reply.get("reason") == "too_fast"]
    assert refused
    assert len(posted(events, Tap)) == len(replies) - len(refused)
    ben.press("1:ben")
    assert posted(events, Tap) == [Tap("Ben", "1:ben")]


def test_a_seat_cannot_be_taken_twice_or_without_the_code(code, wire):
    ana, rival, screen = wire().sit(code, "Ana"), wire(), wire()
    screen.hello("table")
    assert rival.ask(type="sit", player="Ben")["reason"] == "not_now"
    assert screen.ask(type="sit", player="Ben")["reason"] == "not_now"
    assert rival.hello(token=ana.token[:-1])["reason"] == "seat_gone"
    rival.hello(code=code)
    assert rival.ask(type="sit", player="Ana")["reason"] == "seat_taken"
    assert rival.ask(type="sit", player="Nobody")["reason"] == "not_now"
    assert ana.ask(type="sit", player="Ben")["reason"] == "not_now"
    assert "volcano" not in "".join(rival.traffic)


def test_the_code_may_be_typed_with_spaces_or_other_digits(code, wire):
    arabic = code.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩"))
    for typed in (f" {code[:3]} {code[3:]}", "-".join(code), arabic):
        assert wire().hello(code=typed) == {"type": "done"}


def test_wrong_codes_lock_out_that_address_alone(code, wire):
    ana = wire(source="127.0.0.2").sit(code, "Ana")
    reasons = [wire(source="127.0.0.2").hello(code=f"{n}")["reason"] for n in range(6)]
    assert reasons == ["wrong_code"] * 5 + ["too_many_codes"]
    assert wire(source="127.0.0.2").hello(code=code)["reason"] == "too_many_codes"
    assert wire(source="127.0.0.2").hello(token=ana.token) == {"type": "done"}
    assert wire(source="127.0.0.3").hello(code=code) == {"type": "done"}


def test_guessing_from_many_addresses_is_limited_too(code, wire):
    guessers = [wire(source=f"127.0.0.{n}") for n in range(10, 40)]
    reasons = [guesser.hello(code="0")["reason"] for guesser in guessers for _ in range(4)]
    assert reasons[0] == "wrong_code"
    assert "too_many_codes" in reasons


def test_the_table_view_shows_the_code_so_another_machine_must_give_it(code, wire):
    tv = wire(source="127.0.0.2")
    tv.hello("table")
    tv.stage("code")
    assert code not in "".join(tv.traffic)
    tv.hello("table", code=code)
    assert tv.until(lambda state: state.get("invitation"))["invitation"]["code"] == code


@pytest.mark.parametrize(("phones", "role"), [(True, "table"), (False, "phone")])
def test_only_what_was_asked_for_is_served(serve, wire, phones, role):
    table = serve(scenes.turn(), phones=phones, screen=not phones)
    assert wire().hello(role, code=table.invitation().code)["reason"] == "not_now"


def test_a_released_seat_goes_to_the_next_phone(table, code, wire, events):
    lost = wire().sit(code, "Ana")
    table.release("Ana")
    lost.stage("code")
    assert not table.seated("Ana")
    assert lost.press("1:draw")["reason"] == "not_now"
    assert lost.hello(token=lost.token)["reason"] == "seat_gone"
    wire().sit(code, "Ana").press("1:draw")
    assert posted(events, Tap) == [Tap("Ana", "1:draw")]


def test_changing_seats_is_told_to_the_table_and_cannot_go_on_for_ever(code, wire, events):
    ana = wire().sit(code, "Ana")
    ana.ask(type="leave")
    assert [notice.key for notice in posted(events, Notice)] == ["seat_taken", "seat_left"]
    assert wire().hello(token=ana.token)["reason"] == "seat_gone"
    reasons = []
    for _ in range(40):
        fidget = wire()
        fidget.hello(code=code)
        reasons.append(fidget.ask(type="sit", player="Ben").get("reason"))
        fidget.ask(type="leave")
    assert set(reasons) == {None, "too_fast"}


def test_a_phone_from_an_earlier_game_gives_up_its_old_seat_for_a_new_one(table, code, wire):
    phone = wire().sit(code, "Ana")
    table.show(scenes.markup())
    phone.stage("choose")
    assert phone.ask(type="sit", player=scenes.MARKUP)["type"] == "seated"
    assert not table.seated("Ana")


def test_every_language_has_every_label():
    labels = [phrasebook.load(code).table("web").keys() for code in phrasebook.languages()]
    assert len(labels) > 1
    assert all(each == labels[0] for each in labels)
