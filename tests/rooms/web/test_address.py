import socket

import pytest

from partyhost.errors import DeviceError, InputError
from partyhost.rooms.web import address


@pytest.mark.parametrize(
    ("interfaces", "best"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"vboxnet0": "192.168.56.1", "utun3": "10.8.0.2", "en0": "172.20.10.2"}, "172.20.10.2"),
        ({"vEthernet (WSL)": "192.168.80.1", "Ethernet": "169.254.3.4", "Wi-Fi": "10.0.0.7"}, "10.0.0.7"),
        ({}, "127.0.0.1"),
    ],
)
def test_the_address_is_one_that_a_phone_can_reach(interfaces, best):
    assert address.best_address(interfaces.items()) == best


def test_a_port_in_use_is_a_clear_error_only_if_it_was_asked_for(monkeypatch):
    with socket.create_server(("", 0)) as other:
        taken = other.getsockname()[1]
        with pytest.raises(DeviceError, match=rf"port {taken}: another program is using it.*--port"):
            address.listen_on(taken)
        monkeypatch.setattr(address, "USUAL_PORTS", [taken])
        with address.listen_on(None) as listener:
            assert listener.getsockname()[1] != taken


@pytest.mark.parametrize("number", [-1, 65536])
def test_a_number_that_is_no_port(number):
    with pytest.raises(InputError, match="--port"):
        address.listen_on(number)
