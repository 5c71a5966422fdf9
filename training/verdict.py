"""python -m training.verdict MODEL RECORDINGS: fit the weights of Whisper's verdict, on the tuning part.

The benchmark's trials go through the live path, and every proposal that they bring is kept with its evidence.
The weights are those under which the proposal that was said, or none, most surely wins its contest.
"""

import argparse
import contextlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path

import numpy as np

from benchmarks.hearing import situations
from benchmarks.hearing.clips import Corpus
from benchmarks.hearing.hearers import expecting
from benchmarks.hearing.rows import GROUPS, by_sound, rows, sample
from benchmarks.hearing.trials import Sound, Trial
from partyhost.awaited import Expected
from partyhost.language.text import fold
from partyhost.models.store import ModelStore
from partyhost.sound.hearing.recogniser import Heard, Samples, Speech
from partyhost.sound.hearing.whisper.contest import Contest
from partyhost.sound.hearing.whisper.evidence import Evidence
from partyhost.sound.hearing.whisper.hesitations import Hesitations
from partyhost.sound.hearing.whisper.inquiry import Inquiry
from partyhost.sound.hearing.whisper.proposals import Proposal
from partyhost.sound.hearing.whisper.proposer import Proposer
from partyhost.sound.hearing.whisper.recogniser import rereads
from partyhost.sound.hearing.whisper.verdict import Verdict, weights_file
from partyhost.sound.replay import hear_recording
from partyhost.sound.worker import Worker

# So weak that no contest is cut short, yet it knows which form of a title to set rivals against.
_UNDECIDED = Verdict(tuple(0.05 if name == "gain" else 0.0 for name in Evidence._fields), 0)
_WHOLE = 0.75  # of the voice in a trial
# Features overlap, and a few hundred contests could give one a weight that is plainly the wrong way round.
_DIRECTIONS = {
    "gain": 1,
    **dict.fromkeys(("misfit", "misfit_in_quiet", "gap", "behind_reading", "goes_on", "unusual"), -1),
    **dict.fromkeys(("misspelt", "left_over", "picked_from_blur", "inside", "improvised"), -1),
}
_RIDGE = 0.3  # holds back the weights of features that say the same
_STEPS, _RATE = 1500, 0.15


@dataclass(frozen=True, slots=True)
class Example:
    tested: dict[Proposal, Evidence]
    true: frozenset[Proposal]


class _Witness:
    """A recogniser that hears nothing, and keeps its contests."""

    def __init__(self, worker: Worker, model: str) -> None:
        self._inquiry = Inquiry(worker)
        self._rereads = rereads(model, self._inquiry.has_a_speller)
        self._stretches: dict[int, Speech] = {}
        self.contests: list[tuple[float, Contest]] = []

    def follow(self, speech: Speech, expected: Expected) -> None: ...

    def glance(self, speech: Speech, expected: Expected) -> None: ...

    def recognise(self, speech: Speech, expected: Expected) -> Heard:
        """Only takes note: most of what is recognised in a pause is replaced by its whole."""
        self._stretches[speech.start] = speech
        return Heard()

    def hear(self, samples: Samples, expected: Expected) -> list[tuple[float, Contest]]:
        """Each stretch of speech, the longest first. A prize that came in pieces is one stretch."""
        self._stretches.clear()
        hear_recording(samples, expected, self)
        proposer, hesitations = Proposer(expected), Hesitations()
        stretches: list[Speech] = []
        for speech in self._stretches.values():
            if whole := hesitations.joined(speech, expected.topic, proposer.slowest_prize):
                stretches[-1] = whole
            elif not speech.raised:
                stretches.append(speech)
        self.contests = []
        for speech in sorted(stretches, key=lambda speech: -speech.seconds):
            self._inquiry.listen(speech)
            contest = Contest(self._inquiry, proposer, _UNDECIDED, speech.seconds)
            contest.try_all()
            if self._rereads and not speech.continued:
                contest.try_rereadings()
            self.contests.append((speech.seconds, contest))
        return self.contests


def trials_to_fit(corpus: Corpus, most: int | None) -> list[Trial]:
    """The benchmark's, with more of what it has few of: short answers, and talk that answers nothing."""
    table = rows(corpus, "tune", [group for group in GROUPS if group != "dictation"])
    trials = by_sound([trial for row in table if row.tries == 1 for trial in sample(row, most)])
    again = [
        replace(trial, sound=_in_other_noise(trial.sound))
        for trial in trials
        if trial.wanted and not trial.sound.name.endswith("clean")
    ]
    calls = {trial.sound: trial.language for trial in trials if trial.sound.name.startswith("calls/")}
    idle = [
        Trial(sound, situations.question(situation, language), language)
        for (sound, language), situation in zip(list(calls.items())[::2], cycle(("vote", "turn")))
    ]
    return by_sound([*trials, *again, *idle])


def _in_other_noise(sound: Sound) -> Sound:
    return Sound(f"{sound.name} again", sound.said, lambda take: sound.make(take + 1))


def examples_of(trial: Trial, witness: _Witness) -> Iterator[Example]:
    expected, said = expecting(trial), trial.sound.said
    contests, meant = witness.hear(trial.sound.make(0), expected), expected.understand(said)
    if meant:  # a piece of an answer must not be taught as the answer
        spoken = sum(seconds for seconds, _ in contests)
        contests = [(seconds, contest) for seconds, contest in contests if seconds > _WHOLE * spoken]
    for _, contest in contests:
        tested = {
            p: evidence for p, evidence in contest.tested.items() if not expected.stakes(p.key).last_resort
        }
        true = (p for p in tested if (p.key == meant if p.key else fold(p.text) == fold(said)))
        if tested:
            yield Example(tested, frozenset(true))


def fit(examples: Sequence[Example]) -> Verdict:
    """Gradient descent on a conditional logit, in which each key is as good as its best proposal."""
    members = [
        ((number, proposal.key), proposal in example.true, evidence)
        for number, example in enumerate(examples)
        for proposal, evidence in example.tested.items()
    ]
    numbers: dict[tuple[int, str], int] = {}
    answer = np.array([numbers.setdefault(key, len(numbers)) for key, _, _ in members])
    contest = np.array([number for number, _ in numbers])
    is_true = np.bincount(answer, [true for _, true, _ in members]) > 0
    features = np.array([evidence for _, _, evidence in members])
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-9
    inputs = np.column_stack([(features - mean) / spread, np.ones(len(features))])
    weights, speed = np.zeros(inputs.shape[1]), np.zeros(inputs.shape[1])
    directions = np.array([*(_DIRECTIONS.get(name, 0) for name in Evidence._fields), 0])
    for _ in range(_STEPS):
        order = np.lexsort((inputs @ weights, answer))
        best = inputs[order[np.append(np.diff(answer[order]) > 0, True)]]
        odds = np.exp(np.minimum(best @ weights, 50))
        chances = odds / (1 + np.bincount(contest, odds))[contest]
        slope = (best.T @ (chances - is_true) + _RIDGE * weights) / len(examples)
        speed = 0.95 * speed - _RATE * slope
        weights = np.where((weights + speed) * directions < 0, 0, weights + speed)
    scaled = weights[:-1] / spread
    return Verdict(tuple(map(float, scaled)), float(weights[-1] - scaled @ mean))


def write(verdict: Verdict, examples: int, path: Path) -> None:
    weights = {name: round(weight, 3) for name, weight in zip(Evidence._fields, verdict.weights, strict=True)}
    fitted = {"contests": examples, "bias": round(verdict.bias, 3), "weights": weights}
    path.write_text(json.dumps(fitted, indent=1) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("recordings", nargs="+", type=Path, help="folders, as for the benchmark")
    parser.add_argument(
        "--models", type=Path, metavar="DIR", help="a folder of models, in place of the cache"
    )
    parser.add_argument("--most", type=int, metavar="N", help="at most this many trials a row")
    options = parser.parse_args()
    trials = trials_to_fit(Corpus(*options.recordings), options.most)
    with contextlib.closing(Worker()) as worker:
        folder = ModelStore(options.models).fetch(options.model)
        worker.create("partyhost.sound.hearing.whisper.model", "WhisperModel", folder, 1)
        witness = _Witness(worker, options.model)
        examples = [example for trial in trials for example in examples_of(trial, witness)]
        write(fit(examples), len(examples), weights_file(options.model, worker.call("is_taught")))


if __name__ == "__main__":
    main()
