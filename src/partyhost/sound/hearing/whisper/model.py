"""Whisper on CTranslate2: one encoder pass per utterance, then any number of readings and scores."""

import math
import time
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from partyhost.models.teaching import ENDING_FILE, SPELLER_FILE
from partyhost.sound.heap import trim_heap
from partyhost.sound.hearing.recogniser import RATE, Samples
from partyhost.sound.hearing.whisper.evidence import Scored
from partyhost.sound.hearing.whisper.features import log_mel
from partyhost.sound.hearing.whisper.speller import CHANCE_COST, Fit, fits, spell

_STEP = 320  # samples to one position of the encoder
_LONGEST_SOUND = 13 * RATE
_LONGEST_TEXT = 100  # tokens
_HABIT = 0.4  # the share of a prior that is held against an opening, or "I" would always lead
_HEAD_START = 3.0  # log odds; the speller is surer than it should be
_UNTHINKABLE = -25.0  # log probability, for the tokens that are suppressed
# Whisper was trained on 30 s. A few seconds are as good and far faster, but then it sees no end to the sound
# and repeats itself, so the decoder is also shown an ending. A taught model brings its own, and needs a
# window hardly longer than the sound.
_TAUGHT_SILENCE = 6 * _STEP
# An untaught one needs more silence, and its ending is a sprinkling of what follows a sound in a full window.
_UNTAUGHT_SILENCE, _UNTAUGHT_WINDOW, _FULL_WINDOW = 75 * _STEP, 6 * RATE, 30 * RATE
_SPRINKLING = 50
_THINNING = 3  # well after the sound, one position in so many tells the decoder as much


class WhisperModel:
    def __init__(self, folder: Path, threads: int) -> None:
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
        self._tokenizer: Any = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._threads = threads
        speller = load_file(folder / SPELLER_FILE) if (folder / SPELLER_FILE).is_file() else {}
        self._speller = {name: weight.astype(np.float32) for name, weight in speller.items()}
        self._spelt = np.zeros(0, np.float32)
        self._has_own_ending = (folder / ENDING_FILE).is_file()
        if self._has_own_ending:
            self._ending = np.load(folder / ENDING_FILE).astype(np.float32)
            self._nothing = _storage(self._ending)
        else:
            self._ending = self._encode(_hum(), _FULL_WINDOW)
            self._nothing = _storage(self._untaught(np.zeros(RATE, np.float32))[::5])  # a fifth says as much
        self._sound, self._most_tokens = self._nothing, 0
        self._habits = cache(lambda language: self._first_step(self._nothing, language))
        self._first_token = lru_cache(maxsize=8192)(lambda text: self._tokenize(text).ids[0])

    def is_taught(self) -> bool:
        """With a speller, that is."""
        return bool(self._speller)

    def listen(self, samples: Samples) -> None:
        """What follows is about this sound."""
        samples = samples[-_LONGEST_SOUND:]
        self._sound = _storage(self._taught(samples) if self._has_own_ending else self._untaught(samples))
        self._most_tokens = 6 + round(6 * len(samples) / RATE)

    def read(self, language: str, hint: str, beams: int) -> list[tuple[str, float]]:
        """The likeliest texts, one a beam, each with its log probability."""
        prompt = [*self._start(language, hint), *self._special("notimestamps")]
        (result,) = self._model.generate(
            self._sound,
            [prompt],
            beam_size=beams,
            num_hypotheses=beams,
            length_penalty=0,
            max_length=self._most_tokens + max(self._most_tokens, len(prompt)),  # it stops at half of this
            return_scores=True,
        )
        texts = (self._tokenizer.decode(tokens).strip() for tokens in result.sequences_ids)
        return list(zip(texts, result.scores, strict=True))

    def score(self, text: str, language: str) -> Scored:
        """How likely the sound is to begin with this text."""
        return self._score(self._sound, text, language)

    def prior(self, text: str, language: str) -> Scored:
        """The same for no sound: how readily the model writes the text without hearing it."""
        return self._score(self._nothing, text, language)

    def fits(self, phrases: Sequence[str]) -> list[Fit]:
        """Of phrases that are given in sounds. With no speller they all fit alike."""
        return fits(self._spelt, phrases) if self._speller else [Fit(0, 0)] * len(phrases)

    def blur(self) -> float:
        return -float(self._spelt.max(axis=1).sum()) if self._speller else 0.0

    def promises(self, texts: Sequence[str], sounds: Sequence[str], language: str) -> list[Fit]:
        """How well each of many texts suits the sound, roughly, as log odds."""
        if self._speller:
            return [
                Fit(_HEAD_START + fit.alone + CHANCE_COST * len(one), fit.somewhere + CHANCE_COST * len(one))
                for fit, one in zip(self.fits(sounds), sounds, strict=True)
            ]
        # By its first token: one step of the decoder serves any number.
        chances = self._first_step(self._sound, language) - _HABIT * self._habits(language)
        return [Fit(float(chances[self._first_token(text)]), -math.inf) for text in texts]

    def rest(self) -> None:
        """Between utterances. The voice may need the 50 MB that one leaves behind."""
        trim_heap()

    def pace(self) -> float:
        """Seconds that a short guess takes here. Processor time, so a busy moment does not count."""
        began = time.process_time()
        self.listen(np.zeros(2 * RATE, np.float32))
        for _ in range(6):
            self.score("one two three", "en")
        return (time.process_time() - began) / math.sqrt(self._threads)

    def _taught(self, samples: Samples) -> Samples:
        window = (len(samples) + _TAUGHT_SILENCE) // _STEP * _STEP
        heard = self._encode(samples, window)
        if self._speller:
            self._spelt = spell(heard, self._speller)
        return np.concatenate([heard, self._ending])

    def _untaught(self, samples: Samples) -> Samples:
        near = (len(samples) + _UNTAUGHT_SILENCE) // _STEP
        heard = self._encode(samples, max(_UNTAUGHT_WINDOW, near * _STEP))
        later = np.linspace(len(heard), len(self._ending) - 1, _SPRINKLING).astype(int)
        return np.concatenate([heard[:near], heard[near::_THINNING], self._ending[later]])

    def _encode(self, samples: Samples, window: int) -> Samples:
        features = log_mel(samples, window, self._model.n_mels)
        return np.array(self._model.encode(_storage(features)))[0]  # type: ignore[no-any-return]

    def _score(self, sound: Any, text: str, language: str) -> Scored:
        tokens = self._tokenize(text)
        (result,) = self._model.align(
            sound, self._start(language, ""), [tokens.ids], 8, median_filter_width=1
        )
        return [
            (end - 1, math.log(max(chance, 1e-12)))
            for (_, end), chance in zip(tokens.offsets, result.text_token_probs, strict=True)
        ]

    def _first_step(self, sound: Any, language: str) -> Samples:
        prompt = [*self._start(language, ""), *self._special("notimestamps")]
        (result,) = self._model.generate(
            sound, [prompt], beam_size=1, max_length=len(prompt) + 1, return_logits_vocab=True
        )
        logits = np.array(result.logits[0][0], np.float32)
        return np.asarray(np.maximum(logits - logits.max(), _UNTHINKABLE))

    def _start(self, language: str, hint: str) -> list[int]:
        before = [*self._special("startofprev"), *self._tokenize(hint).ids] if hint else []
        return [*before, *self._special("startoftranscript", language, "transcribe")]

    def _special(self, *names: str) -> Sequence[int]:
        return [self._tokenizer.token_to_id(f"<|{name}|>") for name in names]

    def _tokenize(self, text: str) -> Any:
        # A title or a name must not be read as one of the model's control tokens.
        encoding = self._tokenizer.encode(" " + text.replace("<|", "  "), add_special_tokens=False)
        encoding.truncate(_LONGEST_TEXT)
        return encoding


def _hum() -> Samples:
    """Three syllables of no language."""
    times = np.arange(RATE) / RATE
    return np.asarray(np.sign(np.sin(2 * np.pi * 120 * times)) * np.sin(3 * np.pi * times) ** 2, np.float32)


def _storage(array: Samples) -> Any:
    return ctranslate2.StorageView.from_array(np.ascontiguousarray(array if array.ndim == 3 else array[None]))
