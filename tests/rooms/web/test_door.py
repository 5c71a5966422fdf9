import contextlib
import socket

from rooms.web import scenes
from rooms.web.wire import PATIENCE, get

from partyhost.rooms.web import door


def knock(port, source="127.0.0.9"):
    return socket.create_connection(("127.0.0.1", port), PATIENCE, source_address=(source, 0))


def answer(connection):
    with contextlib.suppress(ConnectionError):
        return connection.recv(100)
    return b""


def test_idle_connections_make_way_and_cost_nobody_a_seat(serve, wire, port, cleanup):
    code = serve(scenes.turn()).invitation().code
    ana, newcomer = wire().sit(code, "Ana"), wire()
    idle = [cleanup.enter_context(knock(port)) for _ in range(door.MAX_STRANGERS + 20)]
    assert answer(idle[0]) == b""
    assert ana.press("1:draw")["type"] == "done"
    assert newcomer.sit(code, "Ben").state["player"] == "Ben"


def test_an_address_that_floods_is_turned_away_while_others_are_served(serve, port):
    serve()
    for _ in range(5000):
        with knock(port) as connection:
            with contextlib.suppress(ConnectionError):
                connection.sendall(b"GET /icon.svg HTTP/1.1\r\nHost: localhost\r\n\r\n")
            if not (reply := answer(connection)):
                break
    assert reply == b""
    assert get(port)[0] == 200


def test_garbage_leaves_the_terminal_alone(serve, port, capfd):
    serve()
    for garbage in (b"\x16\x03\x01\x02\x00\x01" * 20, b"GET /" + b"a" * 100_000, b"GET //[ HTTP/1.1\r\n\r\n"):
        with knock(port) as connection:
            with contextlib.suppress(ConnectionError):
                connection.sendall(garbage)
            assert b" 200 " not in answer(connection)
    assert get(port)[0] == 200
    assert capfd.readouterr() == ("", "")
