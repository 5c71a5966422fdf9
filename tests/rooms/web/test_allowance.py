from partyhost.rooms.web.allowance import Allowance


def test_a_burst_then_a_steady_pace_for_each_key():
    now = 0
    allowance = Allowance(burst=2, per_second=0.5, clock=lambda: now)
    assert [allowance.spend("a") for _ in range(3)] == [True, True, False]
    assert allowance.spend("b")
    now = 2
    assert [allowance.spend("a") for _ in range(2)] == [True, False]
    now = 1000
    assert allowance.left("a") == 2
