"""Who may see and do what. It knows no socket, and lives on the web thread."""

import re
import secrets
import time
import unicodedata
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from partyhost.language import phrasebook
from partyhost.messages import Notice, Post, Tap
from partyhost.rooms.web.allowance import Allowance
from partyhost.rooms.web.requests import Hello, Leave, Press, Request, Sit
from partyhost.rooms.web.seating import Seating
from partyhost.views import Action, Board, View

Message = dict[str, object]
DOUBLE_TAP_SECONDS = 0.5
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_DIRECTIONS = re.compile(r"[\u202a-\u202e\u2066-\u2069]")


@dataclass(eq=False)
class Page:
    """One open page. It sees nothing of the game until it has a role."""

    address: str
    wake: Callable[[], None]  # what it should show may have changed
    local: bool = False  # on the host's own machine
    role: Literal["", "phone", "table"] = ""
    player: str = ""


class Hub:
    def __init__(self, post: Post, seating: Seating, *, phones: bool, screen: bool) -> None:
        self.phones = phones
        self.screen = screen
        self.pages: set[Page] = set()
        self.view = View(phrasebook.system_language(), Board(""))
        self._invitation: Message | None = None
        self._post = post
        self._seating = seating
        self._said: deque[Message] = deque(maxlen=6)
        self._heard: deque[Message] = deque(maxlen=3)
        self._seat_changes = Allowance(burst=24, per_second=1 / 10)  # the host says each one aloud
        self._wrong_codes = Allowance(burst=5, per_second=1 / 20)
        self._all_wrong_codes = Allowance(burst=60, per_second=1 / 2)
        self._taps = Allowance(burst=20, per_second=4)
        self._tap_ids: defaultdict[str, deque[str]] = defaultdict(lambda: deque(maxlen=256))
        self._last_taps: dict[str, tuple[Tap, float]] = {}

    def show(self, view: View) -> None:
        self.view = view
        self._wake_all()

    def said(self, text: str) -> None:
        self._said.append(_caption(text))
        self._wake_all()

    def heard(self, text: str) -> None:
        self._heard.append(_caption(text))
        self._wake_all()

    def invite(self, invitation: Message) -> None:
        """What the table view shows to those who want to join."""
        self._invitation = invitation
        self._wake_all()

    def release(self, player: str) -> None:
        self._seating.release(player)
        for page in self.pages:
            if page.player == player:
                page.role, page.player = "", ""
        self._wake_all()

    def renew_seats(self) -> None:
        self._seating.renew(page.player for page in self.pages)

    def labels(self) -> Mapping[str, str]:
        return phrasebook.load(self.view.language).table("web")

    def state_for(self, page: Page) -> Message:
        """Everything on that page. This is the only way out for the game's data."""
        view = self.view
        state: Message = {"type": "state", "language": view.language, "labels": self.labels()}
        if not page.role:
            return state | {"stage": "code", "has_table": self.screen}
        state |= {
            "board": view.board,
            "listening": view.listening,
            "paused": view.paused,
            "timer_seconds": view.timer_seconds,
            "said": tuple(self._said),
            "heard": tuple(self._heard),
        }
        if page.role == "table":
            return state | {"stage": "table", "invitation": self._invitation}
        if page.player in view.seats:
            return state | {"stage": "seat", "player": page.player, "seat": view.seats[page.player]}
        seats = [{"player": name, "free": self._seating.is_free(name)} for name in view.seats]
        return state | {"stage": "choose", "seats": seats}

    def seconds_left(self) -> float | None:
        deadline = self.view.deadline
        return None if deadline is None else round(max(0, deadline - time.monotonic()), 2)

    def answer(self, page: Page, request: Request) -> Message:
        match request:
            case Hello():
                return self._greet(page, request)
            case Sit():
                return self._seat(page, request.player)
            case Leave():
                return self._leave(page)
            case Press():
                return self._press(page, request) | {"id": request.id}

    def _greet(self, page: Page, hello: Hello) -> Message:
        if page.role or not (self.screen if hello.role == "table" else self.phones):
            return _refused("not_now")
        if hello.role == "phone" and (player := self._seating.player_of(hello.token)):
            page.player = player
            self._seating.renew([player])
        # The table view shows the code, so from another machine it takes the code too.
        elif hello.role == "phone" or (self.phones and not page.local):
            if not hello.code:
                return _refused("seat_gone") if hello.token else _DONE
            if problem := self._check_code(page.address, hello.code):
                return _refused(problem)
        page.role = hello.role
        return _DONE

    def _check_code(self, address: str, code: str) -> str:
        # Past the limit the right code fails too, or guessing could simply go on.
        if self._wrong_codes.left(address) < 1 or self._all_wrong_codes.left() < 1:
            return "too_many_codes"
        digits = "".join(str(unicodedata.decimal(each)) for each in code if each.isdecimal())
        if secrets.compare_digest(digits, self._seating.code):
            return ""
        self._wrong_codes.spend(address)
        self._all_wrong_codes.spend()
        return "wrong_code"

    def _seat(self, page: Page, player: str) -> Message:
        if page.role != "phone" or page.player in self.view.seats or player not in self.view.seats:
            return _refused("not_now")
        if not self._seating.is_free(player):
            return _refused("seat_taken")
        if not self._seat_changes.spend(page.address):
            return _refused("too_fast")
        if page.player:  # a seat from an earlier game: one phone never holds two
            self.release(page.player)
        page.role, page.player = "phone", player
        token = self._seating.take(player)
        self._post(Notice("seat_taken", {"player": player}))
        self._wake_all()
        return {"type": "seated", "token": token}

    def _leave(self, page: Page) -> Message:
        player, page.player = page.player, ""
        if not player:
            return _refused("not_now")
        self.release(player)
        self._post(Notice("seat_left", {"player": player}))
        return {"type": "left"}

    def _press(self, page: Page, press: Press) -> Message:
        action = self._offered(page.player, press.key)
        if action is None:
            return _refused("not_now")
        tap = Tap(page.player, press.key, _one_line(press.text) if action.needs_text else "")
        if action.needs_text and not tap.text:
            return _refused("no_text")
        last, when = self._last_taps.get(page.player, (None, 0.0))
        now = time.monotonic()
        repeated = press.id in self._tap_ids[page.player]
        if not repeated:
            self._tap_ids[page.player].append(press.id)
        if repeated or (tap == last and now - when < DOUBLE_TAP_SECONDS):
            return _DONE
        if not self._taps.spend(page.player):
            return _refused("too_fast")
        self._last_taps[page.player] = (tap, now)
        self._post(tap)
        return _DONE

    def _offered(self, player: str, key: str) -> Action | None:
        seat = self.view.seats.get(player)
        if seat is None:
            return None
        actions = (*seat.actions, *(action for card in seat.hand for action in card.actions))
        return next((action for action in actions if action.key == key), None)

    def _wake_all(self) -> None:
        for page in self.pages:
            page.wake()


_DONE: Message = {"type": "done"}


def _caption(text: str) -> Message:
    """The id tells a line that is said again from one that a page has already, also across a restart."""
    return {"id": secrets.token_hex(4), "text": text}


def _refused(reason: str) -> Message:
    """`reason` is the key of a label."""
    return {"type": "refused", "reason": reason}


def _one_line(text: str) -> str:
    """Typed text reaches a terminal, which would obey control characters and changes of direction."""
    return " ".join(_CONTROLS.sub(" ", _DIRECTIONS.sub("", text)).split())
