"""What can be wrong with Devine cards that were read without fault."""

from collections import Counter
from collections.abc import Iterator, Mapping

from partyhost.cards import LEVELS, Song
from partyhost.decks.audible import Vocabulary, why_inaudible
from partyhost.decks.grid import Problem
from partyhost.decks.neighbours import nearest
from partyhost.language.phrasebook import Phrasebook
from partyhost.language.sounds import Sounds
from partyhost.language.text import fold
from partyhost.language.titles import TitleMatcher
from partyhost.messages import Answer

_CARDS_IN_A_GAME = 10
_WORDS_AT_ONCE = 40  # the matcher looks at one utterance's worth
_Forms = Mapping[int, tuple[str, ...]]  # by row: the ways to say the title


def check_songs(songs: Mapping[int, Song], book: Phrasebook, vocabulary: Vocabulary) -> Iterator[Problem]:
    matcher, sounds = TitleMatcher(book), Sounds(book)
    forms = {row: matcher.forms(_answer(song)) for row, song in songs.items()}
    unknown = vocabulary([form for ways in forms.values() for form in ways])
    titles: dict[str, int] = {}
    excerpts: dict[str, int] = {}
    for row, song in songs.items():
        yield from _giveaways(row, song, matcher)
        causes = [why_inaudible(form, sounds, unknown) for form in forms[row]]
        if all(causes):
            fix = 'under "also", add a way to say it in plain words'
            yield Problem(row, f'the recogniser cannot hear "{song.title}": {causes[0]}; {fix}')
        if (first := titles.setdefault(fold(song.title) or song.title, row)) != row:
            yield Problem(row, f'"{song.title}" is a duplicate of row {first}; remove one')
        elif song.excerpt and (first := excerpts.setdefault(song.excerpt.casefold(), row)) != row:
            yield Problem(row, f"the excerpt is a duplicate of row {first}'s; rewrite one")
    yield from _clashes(songs, {row: forms[row] for row in titles.values()}, matcher, sounds)
    yield from _short_levels(songs)


def _answer(song: Song, rivals: tuple[str, ...] = ()) -> Answer:
    return Answer((song.title, *song.also), song.artist, song.say, rivals)


def _giveaways(row: int, song: Song, matcher: TitleMatcher) -> Iterator[Problem]:
    for name, text in (("excerpt", song.excerpt), ("clue1", song.clue1), ("clue2", song.clue2)):
        words = text.split()
        starts = range(0, max(1, len(words) - _WORDS_AT_ONCE), _WORDS_AT_ONCE)
        pieces = [" ".join(words[start : start + 2 * _WORDS_AT_ONCE]) for start in starts]
        for title in (song.title, *song.also):
            if any(matcher.mentions(piece, title) for piece in pieces):
                yield Problem(row, f'the {name} contains the answer "{title}"; reword it')
                break


def _clashes(
    songs: Mapping[int, Song], forms: _Forms, matcher: TitleMatcher, sounds: Sounds
) -> Iterator[Problem]:
    reported: set[frozenset[int]] = set()
    for row, suspects in _suspects(forms, sounds).items():
        song = songs[row]
        # In a game the deck's other titles are known, which keeps "Yesterday Once More" from winning "Yesterday".
        answer = _answer(song, tuple(songs[other].title for other in suspects))
        for other in sorted(suspects):
            if (pair := frozenset((row, other))) in reported:
                continue
            rival = songs[other]
            if sounds.alike(song.title, rival.title):
                later, earlier = max(pair), min(pair)
                fault = f'"{songs[later].title}" sounds like "{songs[earlier].title}" in row {earlier}'
                yield Problem(later, f"{fault}; replace one")
            elif said := next(
                (t for t in _answer(rival).titles if matcher.judge(t, answer) == "correct"), ""
            ):
                fault = f'saying "{said}" (row {other}) would win "{song.title}"'
                yield Problem(row, f'{fault}; replace one, or change what is under "also"')
            else:
                continue
            reported.add(pair)


def _suspects(forms: _Forms, sounds: Sounds) -> dict[int, set[int]]:
    """By row, the rows whose title is much like its own, or holds it."""
    owners: dict[str, list[int]] = {}
    for row, ways in forms.items():
        for key in {sounds.key(form) for form in ways} - {""}:
            owners.setdefault(key, []).append(row)
    keys = list(owners)
    suspects: dict[int, set[int]] = {row: set() for row in forms}
    for key, places in zip(keys, nearest(keys), strict=True):
        for row in owners[key]:
            suspects[row].update(owners[key][:2], (owners[keys[place]][0] for place in places))
    for other, ways in forms.items():
        for words in map(str.split, ways):
            runs = (words[at:end] for at in range(len(words)) for end in range(at + 1, len(words) + 1))
            for run in runs if len(words) <= _WORDS_AT_ONCE else ():
                for row in owners.get(sounds.key(" ".join(run)), ())[:1]:
                    suspects[row].add(other)
    return {row: others - {row} for row, others in suspects.items()}


def _short_levels(songs: Mapping[int, Song]) -> Iterator[Problem]:
    counts = Counter(song.level for song in songs.values())
    short = [
        str(level) for level in LEVELS if counts[level] and counts[level] + counts[None] < _CARDS_IN_A_GAME
    ]
    if len(songs) < _CARDS_IN_A_GAME:
        yield Problem(0, f"a full game takes {_CARDS_IN_A_GAME} cards, so this one will be shorter", False)
    elif short:
        yield Problem(
            0, f"a game at level {' or '.join(short)} will have under {_CARDS_IN_A_GAME} cards", False
        )
