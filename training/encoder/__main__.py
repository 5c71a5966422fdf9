"""python -m training.encoder MODEL SOURCE RECORDINGS: teach a model, and write its lesson into the package.

The pupil hears spoilt speech in a window hardly longer than that. It is drawn towards what the untouched
encoder makes of the clean speech in a roomy window, and towards the transcript through the frozen decoder.
The speller learns from it at the same time.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import ctranslate2
import numpy as np
import torch
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from benchmarks.hearing.clips import Corpus
from partyhost.models.whisper_convert import convert
from partyhost.sound.hearing.recogniser import RATE, Samples
from partyhost.sound.hearing.whisper.features import log_mel
from training.encoder.network import Weights, Whisper
from training.encoder.speech import Take, takes
from training.encoder.speller import Speller
from training.encoder.spoiling import Spoiler

_LESSONS = Path(__file__).parents[2] / "src/partyhost/models/lessons"
_STEP, _BANDS = 320, 80
_SIZES = 5 * _STEP  # of windows. Each new size is compiled, which takes longer than to use it
_BATCH = 8
_WARM_UP = 20  # steps
_WEIGHTS = torch.tensor([1, 0.03, 0.02])  # of the mean squared distance, the decoder's loss and the speller's
_FIRST_REHEARSALS, _REHEARSALS = 1200, 4  # the speller's steps: before the pupil's first, and after each
_SPELLER_RATE = 1.5e-3
_ENDING = 24  # learnt positions that stand for the rest of a 30 s window
_PROMPT = 4  # tokens


class Lesson:
    def __init__(self, source: Path, spoiler: Spoiler) -> None:
        self._whisper, self._spoiler = Whisper(source), spoiler
        self._tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
        with tempfile.TemporaryDirectory() as untaught:  # in int8, at a third of the cost
            convert(source, Path(untaught), {})
            self._teacher = ctranslate2.models.Whisper(untaught, compute_type="int8", intra_threads=1)
        self._targets: dict[Take, Tensor] = {}
        self.change = self._whisper.no_change()
        self.speller = Speller(self._whisper.width, np.random.default_rng(0))

    def begin_ending(self, take: Take) -> None:
        with torch.no_grad():
            whole = self._encode([take.samples], 30 * RATE, {})[0]
        self.change["ending"] = whole[np.linspace(len(take.samples) // _STEP + 50, 1499, _ENDING).astype(int)]

    def resume(self, lesson: Weights) -> None:
        self.change = {name: lesson[name].float() for name in (*self.change, "ending")}
        for name, weight in self.speller.weights().items():
            weight.copy_(lesson.get(name, weight))

    def ask_teacher(self, speech: Sequence[Take]) -> None:
        """Its answers also give the speller a start, without which that would only mislead the pupil."""
        for take in dict.fromkeys(speech):
            window = max(3 * RATE, len(take.samples) + RATE) // _STEP * _STEP
            mels = ctranslate2.StorageView.from_array(log_mel(take.samples, window, _BANDS)[None])
            heard = torch.from_numpy(np.array(self._teacher.encode(mels)))
            self._targets[take] = heard[0, : len(take.samples) // _STEP].half()
        self.speller.remember([(target, take) for take, target in self._targets.items()])
        self.speller.rehearse(_FIRST_REHEARSALS, _SPELLER_RATE)

    def losses(self, batch: Sequence[Take]) -> Tensor:
        window = ((max(len(take.samples) for take in batch) + 2 * _STEP) // _SIZES + 1) * _SIZES
        heard = self._encode([self._spoiler.spoil(take.samples) for take in batch], window, self.change)
        pairs = zip(heard, (self._targets[take] for take in batch), strict=True)
        distances = [functional.mse_loss(one[: len(target)], target.float()) for one, target in pairs]
        surprise = misspelling = torch.zeros(())
        if written := [place for place, take in enumerate(batch) if take.text]:
            examples = [(heard[place], batch[place]) for place in written]
            self.speller.remember(examples)
            surprise = self._surprise(heard[written], [take for _, take in examples])
            misspelling = self.speller.loss(examples)
        return torch.stack([torch.stack(distances).sum(), surprise, misspelling]) / len(batch)

    def _surprise(self, heard: Tensor, batch: Sequence[Take]) -> Tensor:
        texts = [
            f"<|startoftranscript|><|{take.language}|><|transcribe|><|notimestamps|> {take.text}<|endoftext|>"
            for take in batch
        ]
        rows = [torch.tensor(self._tokenizer.encode(text, add_special_tokens=False).ids) for text in texts]
        tokens = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
        memory = torch.cat([heard, self.change["ending"].expand(len(batch), -1, -1)], dim=1)
        states = self._whisper.decode(memory, tokens[:, :-1].clamp(min=0))[:, _PROMPT - 1 :]
        wanted = tokens[:, _PROMPT:]
        logits = self._whisper.logits(states[wanted >= 0])
        return functional.cross_entropy(logits, wanted[wanted >= 0], reduction="sum")

    def _encode(self, sounds: Sequence[Samples], window: int, change: Weights) -> Tensor:
        mels = np.stack([log_mel(sound, window, _BANDS) for sound in sounds])
        return self._whisper.encode(torch.from_numpy(mels), change)


def _batches(speech: Sequence[Take], chance: np.random.Generator) -> Iterator[list[Take]]:
    """Takes of about one length go together, so that little time is spent on padding."""
    while True:
        ordered = sorted(speech, key=lambda take: len(take.samples) * chance.uniform(0.9, 1.1))
        for start in chance.permutation(range(0, len(ordered), _BATCH)):
            yield ordered[start : start + _BATCH]


def _train(lesson: Lesson, speech: Sequence[Take], steps: int, rate: float, target: Path) -> None:
    chance = np.random.default_rng(steps)
    learnt = [tensor.requires_grad_() for tensor in lesson.change.values()]
    optimiser = torch.optim.AdamW(learnt, rate, betas=(0.9, 0.98), fused=True)
    recent = []
    for step, batch in zip(range(1, steps + 1), _batches(speech, chance), strict=False):
        share = min(step / _WARM_UP, 1 - (step - 1) / steps)
        optimiser.param_groups[0]["lr"] = rate * share
        losses = lesson.losses(batch)
        optimiser.zero_grad()
        (losses @ _WEIGHTS).backward()
        torch.nn.utils.clip_grad_norm_(learnt, 1)
        optimiser.step()
        lesson.speller.rehearse(_REHEARSALS, _SPELLER_RATE * share)
        recent.append(losses.tolist())
        if step % 50 == 0 or step == steps:
            parts = lesson.change | lesson.speller.weights()
            target.write_bytes(save({name: tensor.detach().half() for name, tensor in parts.items()}))
            mean = np.mean(recent[-50:], axis=0).round(3)
            minutes = time.process_time() / 60
            print(f"{step}: distance, surprise and misspelling {mean}, {minutes:.1f} min", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=("whisper-base", "whisper-tiny"))
    parser.add_argument("source", type=Path, help="the makers' files of that model")
    parser.add_argument("recordings", nargs="+", type=Path, help="folders, as for the benchmark")
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--rate", type=float, default=1.2e-3, help="of learning; it falls to 0 by the end")
    parser.add_argument("--resume", action="store_true", help="go on from the lesson that is there")
    parser.add_argument("--into", type=Path, default=_LESSONS)
    options = parser.parse_args()
    os.environ["ONEDNN_PRIMITIVE_CACHE_CAPACITY"] = "50000"  # or they are compiled again and again
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    chance, corpus = np.random.default_rng(options.steps), Corpus(*options.recordings)
    speech = takes(corpus, chance)
    print(f"{len(speech)} takes, {sum(len(take.samples) for take in speech) / RATE / 60:.0f} minutes")
    lesson = Lesson(options.source, Spoiler(corpus, speech, chance))
    target = options.into / f"{options.model}.safetensors"
    if options.resume:
        lesson.resume(load_file(target))
    else:
        lesson.begin_ending(speech[0])
    lesson.ask_teacher(speech)
    _train(lesson, speech, options.steps, options.rate, target)


main()
