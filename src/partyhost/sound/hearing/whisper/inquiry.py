"""The questions put to the model about one sound, each asked once."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from partyhost.awaited import Expected
from partyhost.language.phrasebook import load
from partyhost.language.sounds import join_sounds
from partyhost.sound.hearing.recogniser import Speech
from partyhost.sound.hearing.whisper import evidence
from partyhost.sound.hearing.whisper.evidence import Evidence, Reading, Scored, Spelling, Voice
from partyhost.sound.hearing.whisper.proposals import ENDING, Proposal, sound_key, stretch
from partyhost.sound.hearing.whisper.speller import Fit
from partyhost.sound.worker import Worker

_BEAMS = 4  # for dictation, where no proposal can mend a wrong letter
_REREADINGS = 6
_ODD_STOP = -0.7  # log probability
_IN_THE_RUNNING = 1.0  # as a gain
_QUIET = 0.5  # as a clarity
_NO_TIME_FOR_IT = 0.7  # as a stretch
_REPEATED = re.compile(r"(\w.*?)[\s,.!?]+(?:\1[\s,.!?]*)+(.*)", re.IGNORECASE)


class Inquiry:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self.has_a_speller: bool = worker.call("is_taught")
        self._prior = lru_cache(maxsize=1024)(lambda text, language: worker.call("prior", text, language))
        self._samples = np.zeros(0, np.float32)
        self._voice, self._is_rested = Voice(0, 0), True
        self._readings: dict[tuple[str, str], list[Reading]] = {}
        self._scores: dict[tuple[str, str], Scored] = {}
        self._spellings: dict[tuple[str, str], Spelling] = {}

    def listen(self, speech: Speech) -> None:
        if not np.array_equal(speech.samples, self._samples):
            self._worker.call("listen", speech.samples)
            self._is_rested = False
            self._samples, self._readings, self._scores, self._spellings = speech.samples, {}, {}, {}
        self._voice = Voice(speech.seconds, evidence.clarity(speech.samples), self._worker.call("blur"))

    def rest(self) -> None:
        """Give back the memory that a sound left behind."""
        if not self._is_rested:
            self._worker.call("rest")
            self._is_rested = True

    def reading(self, expected: Expected) -> Reading:
        if not expected.example:
            return self._read(expected.language, "", 1)[0]
        reading = self._read(expected.language, expected.example, _BEAMS)[0]
        is_echo = any(word in reading.text for word in re.findall(r"\w{4,}", expected.example))
        return self._read(expected.language, "", _BEAMS)[0] if is_echo else reading

    def rereadings(self, expected: Expected) -> list[str]:
        """By a model that was shown how this table talks. It is eager, so each must be tested."""
        return [reading.text for reading in self._read(expected.language, expected.sample, _REREADINGS)]

    def promises(self, texts: Sequence[str], language: str) -> Sequence[Fit]:
        sounds = [sound_key(text, language) for text in texts]
        return list(self._worker.call("promises", texts, sounds, language)) if texts else []

    @property
    def is_quiet(self) -> bool:
        return self._voice.clarity > _QUIET

    def likelihood(self, proposal: Proposal) -> float:
        return sum(chance for _, chance in self._heard(proposal))

    def gain(self, proposal: Proposal) -> float:
        """The one feature that needs no reading."""
        return evidence.gain(*self._scored(proposal), 0, len(proposal.phrase))

    def spelling(self, proposal: Proposal, ways: Sequence[str]) -> Spelling:
        """In the best of these ways to sound its phrase."""
        before, after = (sound_key(words, proposal.language) for words in (proposal.before, proposal.after))
        spellings = (self._spelt(join_sounds([before, way, after]), way) for way in ways)
        return max(spellings, key=lambda spelling: spelling.lead)

    def weigh(self, proposal: Proposal, ways: Sequence[str], reading: Reading, is_sought: bool) -> Evidence:
        spelling = self.spelling(proposal, ways)
        heard, prior = self._scored(proposal)
        has_an_odd_stop = (
            not proposal.after and heard[-1][0] == len(proposal.text) and heard[-1][1] < _ODD_STOP
        )
        if has_an_odd_stop and self.gain(proposal) > _IN_THE_RUNNING:
            heard = [*heard[:-1], self._or_a_question_mark(proposal)]
        return evidence.weigh(proposal, heard, prior, spelling, reading, self._voice, is_sought)

    def prepare(self, proposals: Iterable[Proposal]) -> None:
        """Work that need not wait for the end of the speech."""
        for proposal in proposals:
            self._prior(proposal.text, proposal.language)

    def _or_a_question_mark(self, proposal: Proposal) -> tuple[int, float]:
        """The model expects no full stop after "What's up", and that does not mean that the voice went on."""
        place, stop = self._heard(proposal)[-1]
        mark = load(proposal.language).table("requests")["question_mark"]
        asked = self._heard(replace(proposal, after=mark))
        return place, float(np.logaddexp(stop, sum(chance for at, chance in asked if at >= place)))

    def _scored(self, proposal: Proposal) -> tuple[Scored, Scored]:
        return self._heard(proposal), self._prior(proposal.text, proposal.language)

    def _heard(self, proposal: Proposal) -> Scored:
        asked = proposal.text, proposal.language
        if asked not in self._scores:
            self._scores[asked] = self._worker.call("score", *asked)
        return self._scores[asked]

    def _spelt(self, text: str, phrase: str) -> Spelling:
        asked = text, phrase
        if asked not in self._spellings:
            self._spellings[asked] = Spelling(max(1, len(phrase)), *self._worker.call("fits", asked))
        return self._spellings[asked]

    def _read(self, language: str, hint: str, beams: int) -> list[Reading]:
        asked = language, f"{beams} {hint}"
        if asked not in self._readings:
            read = self._worker.call("read", language, hint, beams)
            self._readings[asked] = [Reading(self._unstuttered(text, language), odds) for text, odds in read]
        return self._readings[asked]

    def _unstuttered(self, text: str, language: str) -> str:
        again = _REPEATED.fullmatch(text)
        is_stutter = again and again[1].lower().startswith(again[2].lower().rstrip(ENDING))
        if again and is_stutter and stretch(text, language, self._voice.seconds) < _NO_TIME_FOR_IT:
            return f"{again[1]}."
        return text
