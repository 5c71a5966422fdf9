"""What a party does to speech: rooms, babble, clatter, music, the host's own echo and poor microphones."""

from collections.abc import Sequence

import numpy as np

from benchmarks.hearing.clips import Corpus
from benchmarks.hearing.split import clips_of
from partyhost.sound.hearing.recogniser import RATE, Samples
from simulation.mixing import add, convolved, speech_level, trimmed
from simulation.voices import speak
from training.encoder.speech import Take

_CLEAN_SHARE = 0.1
_DIRECT = RATE // 200  # the first 5 ms of a room's response
_TREBLE, _BASS = (-7, 2), 3  # dB an octave: a range, and a spread
_HOST = "piper:en_US-ljspeech-medium"
_HOST_LINES = 12


class Spoiler:
    def __init__(self, corpus: Corpus, takes: Sequence[Take], chance: np.random.Generator) -> None:
        self._chance = chance
        self._rooms = [clip.read() for clip in clips_of(corpus, "train", "rooms/")]
        self._noises = [clip.read() for clip in clips_of(corpus, "train", "noise/", "nonspeech/")]
        sentences = [take for take in takes if len(take.samples) > 1.8 * RATE]
        self._talk = np.concatenate(
            [trimmed(sentences[n].samples) for n in chance.permutation(len(sentences))]
        )
        lines = sorted({take.text for take in sentences if take.language == "en" and take.text})
        self._host = np.concatenate([trimmed(speak(line, _HOST)) for line in lines[:_HOST_LINES]])

    def spoil(self, clean: Samples) -> Samples:
        chance, size = self._chance, len(clean)
        if self._happens(_CLEAN_SHARE):
            return add(clean, self._hiss(size), chance.uniform(30, 70), chance)
        voice = self._turned_away(clean) if self._happens(0.5) else clean
        voice = self._in_a_room(voice, chance.uniform(0.1, 1.2)) if self._happens(0.8) else voice
        sources = (  # how often, how far below the voice at most and at least in dB, and what
            (0.75, 4, 18, self._babble),
            (0.25, 4, 24, lambda size: self._piece(self._noises[chance.integers(len(self._noises))], size)),
            (0.25, 6, 30, self._hiss),
            (0.15, 5, 20, self._music),
            (0.12, 10, 25, self._echo_residue),
        )
        mix, level = voice, speech_level(voice)
        for share, nearest, farthest, source in sources:
            if self._happens(share):
                noise = source(size)
                gain = level * 10 ** (-chance.uniform(nearest, farthest) / 20)
                mix = mix + noise * gain / (np.sqrt(np.square(noise).mean()) + 1e-9)
        if self._happens(0.5):
            mix = self._coloured(mix, 4)
        if self._happens(0.05):  # a shout
            mix = np.clip(mix / np.abs(mix).max() * chance.uniform(2, 10), -1, 1)
        return np.asarray(mix, np.float32)

    def _turned_away(self, samples: Samples) -> Samples:
        """The voice alone is duller, or brighter, so that the noise hides more of one band."""
        spectrum = np.fft.rfft(samples, 1 << len(samples).bit_length())
        octaves = np.log2(np.linspace(60, RATE / 2, len(spectrum)) / self._chance.uniform(300, 1200))
        treble, bass = self._chance.uniform(*_TREBLE), self._chance.normal(0, _BASS)
        gains = 10 ** (np.where(octaves > 0, treble, bass) * octaves / 20)
        return np.asarray(np.fft.irfft(spectrum * gains)[: len(samples)], np.float32)

    def _in_a_room(self, samples: Samples, tail_energy: float) -> Samples:
        chance = self._chance
        if self._happens(0.6):
            response = self._rooms[chance.integers(len(self._rooms))][:RATE].copy()
        else:
            seconds = chance.uniform(0.2, 1.0)
            times = np.arange(round(seconds * RATE)) / RATE
            response = (chance.standard_normal(len(times)) * 10 ** (-3 * times / seconds)).astype(np.float32)
        response[:_DIRECT] = 0
        response *= np.sqrt(tail_energy / np.square(response).sum())
        response[0] = 1
        return convolved(samples, response)[: len(samples)]

    def _babble(self, size: int) -> Samples:
        talkers = self._chance.choice([2, 3, 4, 5, 6, 8, 10, 16])
        babble = np.sum([self._piece(self._talk, size) for _ in range(talkers)], axis=0)
        return self._coloured(self._in_a_room(babble, 1.5) if self._happens(0.5) else babble, 3)

    def _hiss(self, size: int) -> Samples:
        spectrum = np.fft.rfft(self._chance.standard_normal(size))
        slope = np.linspace(0.01, 1, len(spectrum)) ** -self._chance.uniform(0, 1)
        return self._coloured(np.fft.irfft(spectrum * slope, size).astype(np.float32), 6)

    def _music(self, size: int) -> Samples:
        """Chords and a beat. The recordings hold too little music, and none above 4 kHz."""
        chance, beat = self._chance, int(self._chance.integers(RATE // 5, RATE // 2))
        times, music = np.arange(2 * beat, dtype=np.float32) / RATE, np.zeros(size + 3 * beat, np.float32)
        overtones = np.arange(1, 7, dtype=np.float32)[:, None]
        timbre, fading = chance.random((6, 1)) / overtones, np.exp(-times * chance.uniform(1, 8))
        for start in range(0, size + beat, beat):
            for pitch in 55 * 2 ** (chance.integers(0, 50, 3) / 12):
                note = (timbre * np.sin(overtones * times * np.float32(2 * np.pi * pitch))).sum(axis=0)
                music[start : start + 2 * beat] += note * fading
            music[start : start + 2 * beat] += chance.standard_normal(2 * beat) * np.exp(-times * 40)
        return self._piece(music, size)

    def _echo_residue(self, size: int) -> Samples:
        """A canceller leaves the host's voice thin, late, and coming and going."""
        voice = self._coloured(self._in_a_room(self._piece(self._host, size), 4), 8)
        leaks = self._chance.random(size // 1500 + 2) ** 3
        return np.asarray(voice * np.interp(np.arange(size) / 1500, range(len(leaks)), leaks), np.float32)

    def _coloured(self, samples: Samples, spread_db: float) -> Samples:
        size = 1 << len(samples).bit_length()
        spectrum = np.fft.rfft(samples, size)
        bands = self._chance.normal(0, spread_db, 8)
        gains = 10 ** (np.interp(np.linspace(0, 1, len(spectrum)) ** 0.5 * 7, range(8), bands) / 20)
        return np.asarray(np.fft.irfft(spectrum * gains)[: len(samples)], np.float32)

    def _piece(self, sound: Samples, size: int) -> Samples:
        return sound.take(np.arange(size) + self._chance.integers(len(sound)), mode="wrap")

    def _happens(self, share: float) -> bool:
        return self._chance.random() < share
