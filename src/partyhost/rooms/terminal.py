"""The game in plain lines, which a screen reader follows: no colour, no redraw."""

import contextlib
import os
import sys

from partyhost.language.text import one_line
from partyhost.ports import Display


class Terminal(Display):
    def __init__(self, is_essential: bool) -> None:
        """A spoken game goes on when nobody reads it any more."""
        self._is_essential = is_essential

    def said(self, text: str) -> None:
        self.write(one_line(text))

    def heard(self, text: str, meaning: str, typed: bool) -> None:
        if text and meaning and not typed:
            self.write(f"> {one_line(text)}")

    def write(self, text: str) -> None:
        try:
            print(text, flush=True)
        except OSError as error:
            with contextlib.suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if self._is_essential and isinstance(error, BrokenPipeError):
                raise
