"""Whisper on CTranslate2: one encoder pass per utterance, then a transcript and any number of scores."""

import math
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from partyhost.speech.recogniser import RATE, Samples

_FFT, _HOP = 400, 160
# The model was trained on 30 s. Much less is much faster, but with too little silence it repeats itself.
_SHORTEST_WINDOW, _SILENCE_AFTER = 5.0, 2.0


class WhisperModel:
    def __init__(self, folder: Path, threads: int) -> None:
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=threads)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._filters = _mel_filters(self._model.n_mels)
        self._threads = threads
        self._encoded: Any = None
        self._nothing = self._encode(np.zeros(RATE, np.float32))

    def transcribe(self, samples: Samples, language: str, hint: str = "") -> tuple[str, float]:
        """The text and the chance that nobody spoke. Later scores are of this sound."""
        self._encoded = self._encode(samples)
        return self._decode(language, hint, tokens=6 + round(6 * len(samples) / RATE))

    def score(self, text: str, language: str, hint: str = "") -> float:
        """The log probability that the sound begins with this text."""
        return self._score(self._encoded, text, language, hint)

    def prior(self, text: str, language: str) -> float:
        """The same for silence: how readily the model writes this text without hearing it."""
        return self._score(self._nothing, text, language, "")

    def pace(self) -> float:
        """Seconds that a short guess takes here. Processor time, so a busy moment does not count."""
        began = time.process_time()
        self._encoded = self._encode(np.zeros(RATE, np.float32))
        for _ in range(4):
            self.score("one two three", "en")
        return (time.process_time() - began) / math.sqrt(self._threads)

    def _encode(self, samples: Samples) -> Any:
        seconds = max(_SHORTEST_WINDOW, math.ceil(len(samples) / RATE + _SILENCE_AFTER))
        features = _log_mel(samples, round(seconds * RATE), self._filters)
        return self._model.encode(ctranslate2.StorageView.from_array(features[None]))

    def _decode(self, language: str, hint: str, tokens: int) -> tuple[str, float]:
        prompt = [*self._start(language, hint), *self._special("notimestamps")]
        (result,) = self._model.generate(
            self._encoded,
            [prompt],
            beam_size=1,
            max_length=max(2 * tokens, tokens + len(prompt)),  # it stops at half of this
            no_repeat_ngram_size=4,
            return_no_speech_prob=True,
        )
        return self._tokenizer.decode(result.sequences_ids[0]).strip(), result.no_speech_prob

    def _score(self, encoded: Any, text: str, language: str, hint: str) -> float:
        (result,) = self._model.align(
            encoded, self._start(language, hint), [self._tokens(text)], 8, median_filter_width=1
        )
        return sum(math.log(max(chance, 1e-12)) for chance in result.text_token_probs)

    def _start(self, language: str, hint: str) -> list[int]:
        before = [*self._special("startofprev"), *self._tokens(hint)] if hint else []
        return [*before, *self._special("startoftranscript", language, "transcribe")]

    def _special(self, *names: str) -> Sequence[int]:
        return [self._tokenizer.token_to_id(f"<|{name}|>") for name in names]

    def _tokens(self, text: str) -> list[int]:
        # A title or a name must not be read as one of the model's control tokens.
        encoding = self._tokenizer.encode(" " + text.replace("<|", ""), add_special_tokens=False)
        return list(encoding.ids[:100])


def _log_mel(samples: Samples, length: int, filters: Samples) -> Samples:
    """Whisper's input, at the same loudness whether the voice was near or far."""
    level = samples * (0.5 / max(float(np.abs(samples).max()), 1e-4))
    padded = np.pad(level, (_FFT // 2, length - len(samples) + _FFT // 2))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _FFT)[::_HOP][: length // _HOP]
    power = np.abs(np.fft.rfft(frames * np.hanning(_FFT + 1)[:-1].astype(np.float32))) ** 2
    mel = np.log10(np.maximum(filters @ power.T, 1e-10))
    return np.ascontiguousarray((np.maximum(mel, mel.max() - 8) + 4) / 4, dtype=np.float32)


def _mel_filters(count: int) -> Samples:
    """Slaney's scale: linear up to 1 kHz (15 mels), logarithmic above."""
    step = math.log(6.4) / 27
    mels = np.linspace(0, 15 + math.log(RATE / 2 / 1000) / step, count + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, None]
    hertz = np.fft.rfftfreq(_FFT, 1 / RATE)
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle))
    return np.asarray(np.maximum(0, triangles) * 2 / (high - low), dtype=np.float32)
