"""The two that take the trials: the host's live path, and stock faster-whisper."""

from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path

import numpy as np
import psutil
from rapidfuzz import fuzz

from benchmarks.hearing.trials import Outcome, Trial
from partyhost.awaited import Expected
from partyhost.errors import ModelError
from partyhost.language import phrasebook
from partyhost.language.text import fold
from partyhost.messages import Intent, Utterance
from partyhost.models.store import ModelStore
from partyhost.sound.hearing.engines import Engine, prepare
from partyhost.sound.hearing.recogniser import RATE, Samples
from partyhost.sound.replay import hear_recording
from partyhost.sound.worker import Worker
from partyhost.storage.settings import Settings
from partyhost.understanding.interpreter import Interpreter

_MATCH = 80  # fuzz.ratio
_PATIENCE = 600  # seconds; on babble it tries again at five temperatures
_topics = count()


@cache
def interpreter_of(language: str) -> Interpreter:
    return Interpreter(phrasebook.load(language), Settings().host_name)


def expecting(trial: Trial) -> Expected:
    """Under a topic of its own, so that no trial is a second try at another."""
    return interpreter_of(trial.language).expect(replace(trial.question, topic=f"trial {next(_topics)}"))


class Host:
    def __init__(self, engine: str, store: ModelStore) -> None:
        self._setting, self._store = engine, store
        self._engine = Engine(engine, store, lambda event: None)
        self._language = ""

    def model(self, language: str) -> str:
        """Loads it, if need be."""
        if language != self._language:
            self._language = language
            prepare(self._setting, language, self._store)
            self._engine.load(language)
        if not self._engine.name:
            raise ModelError("No recogniser would start. Run `partyhost models verify`.")
        return self._engine.name

    def take(self, trial: Trial, tries: int = 1) -> Outcome:
        self.model(trial.language)
        interpreter, samples, began = interpreter_of(trial.language), _said(trial, tries), _workers_time()
        utterances = hear_recording(samples, expecting(trial), self._engine)
        intents = [interpreter.interpret(utterance, trial.question) for utterance in utterances]
        text = " / ".join(utterance.text for utterance in utterances)
        return Outcome(
            [_acted(one) for one in intents if one], text, _workers_time() - began, len(samples) / RATE
        )

    def close(self) -> None:
        self._engine.close()


class StockWhisper:
    """The library's own defaults, on one thread. It runs in a worker, as the host's model does."""

    def __init__(self, folder: Path) -> None:
        from faster_whisper import WhisperModel

        self._model = WhisperModel(str(folder), "cpu", compute_type="int8", cpu_threads=1)

    def transcribe(self, samples: Samples, language: str) -> str:
        return "".join(part.text for part in self._model.transcribe(samples, language=language)[0])


class Baseline:
    """Its text is judged as the host's is, and a title also counts by `fuzz.ratio` in any run of words."""

    def __init__(self, model: str, store: ModelStore) -> None:
        self._worker = Worker()
        self._worker.create(__name__, StockWhisper.__name__, store.fetch(model))
        self._read: dict[tuple[str, int], tuple[str, float, float]] = {}

    def close(self) -> None:
        self._worker.close()

    def take(self, trial: Trial, tries: int = 1) -> Outcome:
        texts, seconds, lengths = zip(*(self._transcribe(trial, take) for take in range(tries)), strict=True)
        intents = [_acted(intent) for text in texts if (intent := _judged(text, trial))]
        return Outcome(intents, " / ".join(texts), sum(seconds), sum(lengths))

    def _transcribe(self, trial: Trial, take: int) -> tuple[str, float, float]:
        if (trial.sound.name, take) not in self._read:
            samples, began = trial.sound.make(take), _workers_time()
            text = self._worker.call("transcribe", samples, trial.language, seconds=_PATIENCE)
            self._read[trial.sound.name, take] = text, _workers_time() - began, len(samples) / RATE
        return self._read[trial.sound.name, take]


def _acted(intent: Intent) -> Intent:
    """The host asks before it acts on a meaning that it is unsure of."""
    return Intent("again") if intent.unsure else intent


def _said(trial: Trial, tries: int) -> Samples:
    return np.concatenate([trial.sound.make(take) for take in range(tries)])


def _workers_time() -> float:
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def _judged(text: str, trial: Trial) -> Intent | None:
    words, answer = fold(text).split(), trial.question.answer
    runs = ("".join(words[start : start + size]) for start in range(len(words)) for size in range(1, 13))
    if answer and any(fuzz.ratio(fold(answer.titles[0]).replace(" ", ""), run) >= _MATCH for run in runs):
        return Intent("correct")
    return interpreter_of(trial.language).interpret(Utterance(text), trial.question)
