"""The rows about the rest of an evening: votes, commands, numbers, names, and chatter."""

from collections.abc import Iterator, Sequence

from benchmarks.hearing import situations, trials
from benchmarks.hearing.clips import Corpus, pick
from benchmarks.hearing.conditions import Rooms
from benchmarks.hearing.sayings import sayings
from benchmarks.hearing.split import VOICES, Part, clips_of
from benchmarks.hearing.trials import Row, Sound, Trial
from partyhost.language import phrasebook
from partyhost.messages import Intent
from partyhost.understanding.slots import LIST_SEPARATOR

_LANGUAGES = ("en", "fr")
_EVERYDAY_TITLES = ("Thank You", "Hello", "Yesterday", "Let It Be", "I Want It That Way")
_HAND = 5
_HANDS = 6


class Evening:
    def __init__(self, corpus: Corpus, rooms: Rooms, part: Part) -> None:
        self._corpus, self._rooms, self._part = corpus, rooms, part

    def votes(self) -> Iterator[Row]:
        question, clips = situations.question("vote", "en"), clips_of(self._corpus, self._part, "words/")
        votes = [clip for clip in clips if clip.text in ("yes", "no")]
        for room, target in (("clean", ""), ("party", "93% / 88%")):
            cast = [
                Trial(self._rooms.recorded(clip, room), question, "en", Intent(clip.text)) for clip in votes
            ]
            yield Row(f"Votes right, en: {room}", target, cast, trials.understood)
        yield Row("Votes flipped, en: party", "0.5%", cast, trials.voted_otherwise)
        others = [
            Trial(self._rooms.recorded(clip, "party"), question, "en") for clip in clips if clip not in votes
        ]
        yield Row("Other words counted, en: party", "3%", others, trials.voted_otherwise)
        for language in _LANGUAGES:
            cast = self._said(("vote",), language, "party")
            yield Row(f"Natural votes right, {language}, synthetic: party", "", cast, trials.understood)
            yield Row(f"Natural votes flipped, {language}", "", cast, trials.voted_otherwise)
            alike = [
                Trial(
                    self._rooms.spoken(text, voice, "clean"), situations.question("vote", language), language
                )
                for text in situations.script(language)["not_votes"]
                for voice in VOICES[self._part][language]
            ]
            yield Row(
                f"Words like a vote counted, {language}, synthetic: clean", "", alike, trials.voted_otherwise
            )

    def commands(self) -> Iterator[Row]:
        for language in _LANGUAGES:
            for name, target, group in (
                ("Commands and the host's name", "90% / 80%", ("title", "asleep", "paused")),
                ("Moves and challenges", "", ("turn", "explanation")),
                ("Choices and players' names", "", ("game", "level", "format", "hands", "player")),
            ):
                said = self._said(group, language, "noise")
                yield Row(f"{name}, {language}, synthetic: noise", target, said, trials.understood)
                yield Row(f"{name} mistaken, {language}", "", said, trials.mistaken)
            yield Row(f"Cards, {language}, synthetic: noise", "", self._cards(language), trials.understood)
            yield Row(f"Numbers, {language}: noise", "", self._numbers(language), trials.understood)

    def sayings(self) -> Iterator[Row]:
        return sayings(self._rooms, self._part)

    def dictation(self) -> Iterator[Row]:
        for language in _LANGUAGES:
            for room in ("clean", "noise"):
                said = self._said(("names", "box"), language, room)
                yield Row(
                    f"Dictated names and words, {language}, synthetic: {room}", "", said, trials.understood
                )

    def chatter(self) -> Iterator[Row]:
        clips = clips_of(self._corpus, self._part, "chatter/", "nonspeech/", "noise/")
        talk = [(Sound(clip.name, clip.text, lambda _, clip=clip: clip.read()), "en") for clip in clips]
        remarks = [
            (self._rooms.spoken(text, pick(VOICES[self._part][language], text), room), language)
            for language in _LANGUAGES
            for text in situations.script(language)["chatter"]
            for room in ("noise", "party")
        ]
        for name, sounds, minutes in (
            ("chatter, an hour", talk, 60),
            ("short remarks, synthetic", remarks, 0),
        ):
            target = "1" if minutes else ""
            sought = [
                Trial(sound, situations.seeking(pick(_EVERYDAY_TITLES, sound.name), language), language)
                for sound, language in sounds
            ]
            yield Row(f"Points or commands from {name}", target, sought, trials.actions, minutes)
            yield Row(f"Needless cues from {name}", "", sought, trials.cues, minutes)
            for situation, what in (("turn", "Moves"), ("vote", "Votes")):
                asked = [Trial(sound, situations.question(situation, code), code) for sound, code in sounds]
                yield Row(f"{what} from {name}", target, asked, trials.actions, minutes)

    def _said(self, group: Sequence[str], language: str, room: str) -> list[Trial]:
        return [
            Trial(
                self._rooms.spoken(text, voice, room),
                situations.question(name, language),
                language,
                _intent(meant),
            )
            for name in group
            for text, meant in situations.script(language)["says"][name].items()
            for voice in VOICES[self._part][language]
        ]

    def _cards(self, language: str) -> list[Trial]:
        words, plays = situations.words(language), []
        # The voices of the training part said every third word.
        ours = words[1::3] if self._part == "tune" else words[2::3]
        for start in range(0, _HANDS * _HAND, _HAND):
            hand = ours[start : start + _HAND]
            question = situations.holding(hand, language)
            for number, card in enumerate(hand, 1):
                text = pick(situations.script(language)["plays"], card.word).format(card.word)
                sound = self._rooms.spoken(text, pick(VOICES[self._part][language], text), "noise")
                plays.append(Trial(sound, question, language, Intent("play", {"card": str(number)})))
        return plays

    def _numbers(self, language: str) -> list[Trial]:
        table, question = phrasebook.load(language).table("numbers"), situations.question("turn", language)
        spoken = {table[str(number)][0]: str(number) for number in range(1, _HAND)}
        return [
            Trial(self._rooms.recorded(clip, "noise"), question, language, Intent("play", {"number": number}))
            for clip in clips_of(self._corpus, self._part, "words/", "digits/", "french/numbers/")
            if clip.language == language and (number := spoken.get(clip.text))
        ]


def _intent(written: str) -> Intent:
    meaning, *slots = written.split()
    return Intent(meaning, dict(slot.replace(",", LIST_SEPARATOR).split("=") for slot in slots))
