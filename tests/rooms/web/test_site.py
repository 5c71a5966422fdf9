import json

import pytest
from rooms.web import scenes
from rooms.web.wire import get
from websockets.exceptions import ConnectionClosed, InvalidStatus


def test_the_page_is_in_the_tables_language_and_holds_nothing_of_the_game(serve, port):
    table = serve(scenes.turn("fr"))
    status, headers, body = get(port, Host=f"localhost:{port}")
    assert status == 200
    assert '<html lang="fr">' in body.decode()
    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert not any(word in body.decode() for word in ("Ana", "cheese", table.invitation().code))


@pytest.mark.parametrize("path", ["/../hub.py", "/%2e%2e/hub.py", "/static/page.js", "/page.html", "/table"])
def test_nothing_but_the_pages_files_is_served(serve, port, path):
    serve(screen=False)
    assert get(port, path)[0] == 404


def test_without_phones_the_address_leads_to_the_table_view(serve, port):
    serve(phones=False)
    status, headers, _ = get(port)
    assert (status, headers["Location"]) == (302, "/table")


def test_only_get_is_served(serve, port):
    serve()
    assert get(port, method="POST")[0] == 405


@pytest.mark.parametrize("host", ["other.invalid", "localhost.other.invalid", "127.0.0.1:1;script-src *"])
def test_another_host_name_gets_nothing(serve, port, host):
    serve()
    assert get(port, Host=host)[0] == 403


@pytest.mark.parametrize(
    "headers",
    [{"origin": origin} for origin in ("http://other.invalid", "http://127.0.0.1:1", "null", None)]
    + [{"host": "other.invalid"}],
)
def test_another_site_cannot_open_the_channel(serve, wire, headers):
    serve()
    with pytest.raises(InvalidStatus, match="403"):
        wire(**headers)


@pytest.mark.parametrize(
    "message",
    [
        "not json",
        "[]",
        b'{"type": "leave"}',
        '{"type": "press", "id": "1", "key": "1:draw", "player": "Ben"}',
        '{"type": "press", "id": "1", "key": ["1:draw"]}',
        json.dumps({"type": "press", "id": "1", "key": "1:gap", "text": "b" * 201}),
        json.dumps({"type": "press", "id": "1", "key": "1:draw"}) + " " * 3000,
        "[" * 2000,
        "x" * 1_000_000,
    ],
    ids=lambda message: str(message)[:50],
)
def test_a_malformed_or_oversized_message_ends_that_connection_alone(serve, wire, events, capfd, message):
    code = serve(scenes.turn()).invitation().code
    ana, ben = wire().sit(code, "Ana"), wire().sit(code, "Ben")
    before = events.qsize()
    with pytest.raises(ConnectionClosed):
        ana.socket.send(message)
        ana.until(lambda state: False)
    assert events.qsize() == before
    assert ben.press("1:ben")["type"] == "done"
    assert capfd.readouterr() == ("", "")


def test_a_flood_of_messages_ends_that_connection(serve, wire):
    serve()
    flood = wire()
    with pytest.raises(ConnectionClosed):
        for _ in range(400):
            flood.hello()


def test_a_phone_that_stops_reading_holds_up_nobody(serve, wire):
    table = serve(scenes.turn())
    asleep, awake = (wire().sit(table.invitation().code, name) for name in ("Ana", "Ben"))
    # While this is held, the client reads nothing from its socket.
    with asleep.socket.recv_flow_control:
        for n in range(30):  # far more than the sockets' buffers hold
            table.said(f"{n} " + "la" * 60_000)
            awake.until(lambda state, n=n: state["said"] and state["said"][-1]["text"].startswith(f"{n} "))
    asleep.until(lambda state: state["said"] and state["said"][-1]["text"].startswith("29 "))
    assert len(asleep.traffic) < len(awake.traffic)
