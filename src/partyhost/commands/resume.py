"""`partyhost resume`: go on with the last unfinished game."""

import argparse
import contextlib

from partyhost.commands import hosting
from partyhost.errors import InputError
from partyhost.party.match import Match

add_arguments = hosting.add_arguments


def run(args: argparse.Namespace) -> int:
    settings = hosting.settings_for(args)
    match = Match.latest(hosting.games(bool(settings.earbud)))
    if not match:
        raise InputError("There is no unfinished game to resume. Run `partyhost` to start one.")
    with contextlib.closing(match.save):
        if (plan := hosting.with_room_flags(match.plan, args)) != match.plan:
            match.replan(plan)
        return hosting.host(args, settings, plan, match)
