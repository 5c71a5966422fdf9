"""What a table may change at any time: the level, the music, the length, the teams and who reads."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from partyhost.games.contract import Options, Step
from partyhost.games.devine import teams, themes, wishes
from partyhost.games.devine.cards import LEVELS
from partyhost.games.devine.music import choice as music_choice
from partyhost.games.devine.music import library
from partyhost.games.devine.shelf import Shelf
from partyhost.games.devine.state import CARDS_A_GAME, MOST_CARDS
from partyhost.games.plan import MIXED, Plan
from partyhost.games.questions import settled
from partyhost.language.phrasebook import Phrasebook
from partyhost.language.text import capital
from partyhost.language.wording import Wording, say
from partyhost.messages import Choice, Intent
from partyhost.understanding.slots import LIST_SEPARATOR

_MEANINGS = ("level", "theme", "length", "format", "members", "move", "reader")
_LENGTHS = (5, CARDS_A_GAME, 15, 20)
_THEMES_SUGGESTED = 4
_LEVEL_STEPS = {"easier": -1, "harder": 1}


def options(plan: Plan, shelf: Shelf, words: Wording) -> Options:
    if not plan.game:  # no deck is read for a table that may play something else
        return Options(_MEANINGS, {"theme": themes.ways_to_say((), words.book)})
    counts = shelf.themes(plan)
    slots = {"theme": themes.ways_to_say(counts, words.book), "team": teams.ways_to_say(plan.teams)}
    music = () if wishes.is_boxed(plan) else (*_levels(plan, words), *_themes(plan, counts, words))
    choices = (*music, *_teams(plan, words), *_lengths(plan, words), *_readers(plan, words))
    return Options((*_MEANINGS, "hands"), slots, choices)


def choose(plan: Plan, intent: Intent, shelf: Shelf, book: Phrasebook) -> Step[Plan] | None:
    slots, kind = intent.slots, intent.slots.get("kind", "")
    match intent.meaning:
        case "level" | "theme" if wishes.is_boxed(plan):
            return Step(plan, [say("box_has_the_cards")], refused=True)
        case "level" if kind in _LEVEL_STEPS:
            level = (plan.level or LEVELS[1]) + _LEVEL_STEPS[kind]
            return (
                settled(plan, level=level)
                if level in LEVELS
                else Step(plan, [say(f"no_{kind}")], refused=True)
            )
        case "level":
            return settled(plan, level=MIXED if kind == "mixed" else int(kind))
        case "theme":
            return _theme(plan, slots.get("themes", kind).split(LIST_SEPARATOR), shelf, book)
        case "length" if 1 <= int(slots.get("number", 0)) <= MOST_CARDS:
            return settled(wishes.wished(plan, wishes.CARDS, slots["number"]))
        case "length" if kind == "usual":
            return settled(wishes.wished(plan, wishes.CARDS))
        case "length":
            return Step(plan, [say("bad_length", most=MOST_CARDS)], refused=True)
        case "format" if kind == "teams" and len(plan.players) == 1:
            return Step(plan, [say("two_teams")], refused=True)
        case "format":
            return settled(plan, in_teams=kind == "teams", teams=plan.teams if kind == "teams" else ())
        case "members" if "players" in slots:
            return teams.against_the_rest(plan, slots["players"].split(LIST_SEPARATOR), book)
        case "move" if slots.get("team") in dict(plan.teams) and slots.get("player") in plan.players:
            return teams.moved(plan, slots["player"], slots["team"])
        case "reader" | "hands" if kind == "box":
            return settled(wishes.wished(plan, wishes.READER, wishes.BOX))
        case "reader" | "hands" if kind in ("host", "open"):
            return settled(wishes.wished(plan, wishes.READER))
    return None


def level_choices(words: Wording) -> tuple[Choice, ...]:
    return tuple(
        Choice(words.label(f"level_{level}"), Intent("level", {"kind": str(level or "mixed")}))
        for level in (*LEVELS, MIXED)
    )


def format_choices(words: Wording) -> tuple[Choice, ...]:
    kinds = ("together", "teams")
    return tuple(Choice(words.label(f"format_{kind}"), Intent("format", {"kind": kind})) for kind in kinds)


def _theme(plan: Plan, wanted: list[str], shelf: Shelf, book: Phrasebook) -> Step[Plan]:
    counts = shelf.themes(plan)
    if library.MINE in wanted and not counts[library.MINE]:
        return Step(plan, [music_choice.lacking(shelf.music)], refused=True)
    if themes.ANY in wanted:
        return settled(wishes.wished(plan, wishes.THEMES))
    if any(counts[theme] for theme in wanted):
        return settled(wishes.wished(plan, wishes.THEMES, *wanted))
    suggested = themes.offered(counts, book) or tuple(counts)
    spread = suggested[:: max(1, len(suggested) // _THEMES_SUGGESTED)][:_THEMES_SUGGESTED]
    line = say("no_such_music", themes=themes.named(spread, book)) if spread else say("deck_has_no_themes")
    return Step(plan, [line], refused=True)


def _levels(plan: Plan, words: Wording) -> Iterator[Choice]:
    for level, choice in zip((*LEVELS, MIXED), level_choices(words), strict=True):
        yield replace(choice, group=words.label("group_level"), selected=level == plan.level)


def _themes(plan: Plan, counts: Counter[str], words: Wording) -> Iterator[Choice]:
    offered = themes.offered(counts, words.book)
    wanted = wishes.listed(plan, wishes.THEMES) or (themes.ANY,)
    for theme in (themes.ANY, *offered) if offered else ():
        (name,) = themes.named([theme], words.book)
        yield Choice(
            words.label("music_is", theme=name),  # the name alone could be a title
            Intent("theme", {"themes": theme}),
            short=capital(name),
            group=words.label("group_music"),
            selected=theme in wanted,
        )


def _teams(plan: Plan, words: Wording) -> Iterator[Choice]:
    if len(plan.players) < 2:
        return
    group = words.label("group_teams")
    for in_teams, choice in zip((False, True), format_choices(words), strict=True):
        yield replace(choice, group=group, selected=in_teams == plan.in_teams)
    for player in plan.players:
        for name, members in plan.teams:
            if player not in members:
                move = Intent("move", {"player": player, "team": name})
                yield Choice(words.label("move_to", player=player, team=name), move, group=group)


def _lengths(plan: Plan, words: Wording) -> Iterator[Choice]:
    group = words.label("group_length")
    if plan.in_teams:
        race = Intent("length", {"kind": "usual"})
        yield Choice(words.label("length_race"), race, group=group, selected=not wishes.limit(plan))
    chosen = wishes.limit(plan) or (None if plan.in_teams else CARDS_A_GAME)
    for cards in _LENGTHS:
        length = Intent("length", {"number": str(cards)})
        yield Choice(words.label("length_is", count=cards), length, group=group, selected=cards == chosen)


def _readers(plan: Plan, words: Wording) -> Iterator[Choice]:
    for is_boxed, kind in ((False, "host"), (True, "box")):
        yield Choice(
            words.label(f"reader_{kind}"),
            Intent("reader", {"kind": kind}),
            group=words.label("group_reader"),
            selected=is_boxed == wishes.is_boxed(plan),
        )
