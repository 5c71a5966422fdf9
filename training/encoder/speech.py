"""The clean speech that is taught: every recording of the training part, and the synthetic voices' script."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from benchmarks.hearing.clips import Clip, Corpus
from benchmarks.hearing.split import VOICES, clips_of
from partyhost.language.text import capital
from partyhost.sound.hearing.recogniser import RATE, Samples
from simulation.mixing import trimmed
from simulation.voices import speak
from training.encoder.disguise import disguised
from training.encoder.script import script

# How many takes of a clip are made, each in its own voice. A take is dear: the teacher must hear it.
_TAKES = {
    "calls/": 3,
    "words/": 1,
    "digits/": 1,
    "french/numbers/": 1,
    "prompts/": 1,
    "french/prompts/": 1,
    "chatter/read/": 1,
    "unwritten/": 1,
}
_LONG_TAKES = 16
_MEETING_PIECES = 30


@dataclass(frozen=True, slots=True, eq=False)
class Take:
    samples: Samples  # with quiet on either side, as an utterance is cut from the stream
    language: str
    text: str  # empty where nobody wrote it down


def takes(corpus: Corpus, chance: np.random.Generator) -> list[Take]:
    said = [
        _recorded(clip)
        for start, count in _TAKES.items()
        for clip in clips_of(corpus, "train", start) * count
    ]
    said += [_run_together(said, chance) for _ in range(_LONG_TAKES)]
    said += _meeting_pieces(corpus, chance)
    for language in VOICES["train"]:
        said += [Take(trimmed(speak(text, voice)), language, text) for text, voice in script(language)]
    said += [take for take in said if take.language == "fr"][::2]  # Whisper knows it less well
    return [_varied(take, chance) for take in said]


def _recorded(clip: Clip) -> Take:
    return Take(trimmed(np.pad(clip.read(), RATE // 10)), clip.language, clip.text and _as_written(clip.text))


def _run_together(said: Sequence[Take], chance: np.random.Generator) -> Take:
    """Several sentences, so that long talk is not forgotten."""
    language = chance.choice(list(VOICES["train"]))
    sentences = [
        one for one in said if one.text and one.language == language and 1.5 < len(one.samples) / RATE < 3
    ]
    chosen = [sentences[place] for place in chance.integers(len(sentences), size=chance.integers(2, 5))]
    samples = np.concatenate([take.samples for take in chosen])
    return Take(samples, language, " ".join(take.text for take in chosen))


def _meeting_pieces(corpus: Corpus, chance: np.random.Generator) -> Iterator[Take]:
    talk = np.concatenate([trimmed(clip.read()) for clip in clips_of(corpus, "train", "chatter/meeting/")])
    for start in chance.integers(len(talk) - 4 * RATE, size=_MEETING_PIECES):
        yield Take(talk[start : start + chance.integers(2 * RATE, 4 * RATE)], "en", "")


def _varied(take: Take, chance: np.random.Generator) -> Take:
    samples = disguised(take.samples, chance)
    before, after = (round(RATE * chance.uniform(0, longest)) for longest in (0.38, 0.28))
    return replace(take, samples=np.pad(samples, (before, after)))


def _as_written(transcript: str) -> str:
    """As Whisper writes, so that no effort goes into teaching it lower case."""
    text = capital(re.sub(r"\bi\b", "I", transcript))
    return text if text.endswith((".", "?", "!")) else f"{text}."
