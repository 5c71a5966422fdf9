"""How far the sound bears a proposal out, in a few features.

A log probability alone would not do: the model writes "Thank you" for a cough, and hardly ever writes a rare
title. So it is set against its prior, which is the same figure for no sound.
"""

import math
from typing import NamedTuple

import numpy as np

from partyhost.sound.hearing.recogniser import RATE, Samples
from partyhost.sound.hearing.whisper.proposals import Proposal, sound_key, stretch
from partyhost.sound.hearing.whisper.speller import CHANCE_COST, Fit

Scored = list[tuple[int, float]]  # per token: where it ends in the text, and its log probability

_BORNE_OUT = 0.6  # of its prior: a token that is left less likely than this was hardly heard
_FEW_SOUNDS = 3  # a word this short has many rhymes
_HOPELESS = 20.0  # a phrase that is longer than the sound has no fit at all
_FRAME = RATE // 50
_NOISY_TO_QUIET_DB = (22, 36)  # of the voice over the room around it


class Reading(NamedTuple):
    """What the model writes for a sound, left to itself."""

    text: str
    likelihood: float  # log probability


class Voice(NamedTuple):
    seconds: float
    clarity: float  # from 0 at a party to 1 in a quiet room
    blur: float = 0.0  # how unlikely the speller finds its own spelling, as a log


class Spelling(NamedTuple):
    """How a proposal's sounds fit what the speller made of the speech."""

    sounds: int  # in the phrase
    text: Fit
    phrase: Fit

    @property
    def lead(self) -> float:
        """Over a phrase of that length that was not said."""
        return (self.phrase.somewhere + CHANCE_COST * self.sounds) / math.sqrt(self.sounds)


def clarity(samples: Samples) -> float:
    powers = np.square(samples[: len(samples) // _FRAME * _FRAME]).reshape(-1, _FRAME).mean(axis=1)
    room, voice = np.percentile(powers, (15, 95)) + 1e-12 if len(powers) else (1, 1)
    return float(np.interp(10 * math.log10(voice / room), _NOISY_TO_QUIET_DB, (0, 1)))


class Evidence(NamedTuple):
    gain: float  # the phrase's log probability over its prior, for its length
    misfit: float  # what is left unexplained
    misfit_in_quiet: float  # the same where no noise excuses it: a word clearly said is not its rhyme
    rarity: float  # of the phrase: a rare one does not turn up by chance
    gap: float  # the worst run of words that the sound does not bear out, as in half a long title
    behind_reading: float  # how much likelier the free reading is, in so far as that is sure
    garbled: float  # how unsure that reading is
    goes_on: float  # how unlikely it is that the phrase ends where the text says
    too_quick: float  # the speech is shorter than this text takes
    unusual: float  # as a way to give its answer
    inside: float  # 1 amid other words
    one_of_many: float  # 1 if it was picked for suiting the sound, as something always does
    misspelt: float  # what it costs the speller to find the phrase, for its length
    left_over: float  # what it spells outside the text
    length: float  # of the phrase, in sounds
    picked_from_blur: float  # how unsure the speller is, if it was picked: a blur suits any short word
    improvised: float  # 1 if its words were put together to suit the sound


def weigh(
    proposal: Proposal,
    heard: Scored,
    prior: Scored,
    spelling: Spelling,
    reading: Reading,
    voice: Voice,
    is_sought: bool,
) -> Evidence:
    start = len(proposal.before)
    end = start + len(proposal.phrase)
    likelihood, expected = _between(heard, start, end), _between(prior, start, end)
    all_words = _between(heard, -1, len(proposal.text) - 1)
    following = next((chance for place, chance in heard if place > end), 0.0)
    sounds = max(1, len(sound_key(proposal.phrase, proposal.language)))
    pace = math.log(stretch(proposal.text, proposal.language, voice.seconds))
    behind = math.log1p(max(0.0, reading.likelihood - all_words))
    length = math.sqrt(spelling.sounds)
    return Evidence(
        gain=gain(heard, prior, start, end),
        misfit=math.log(0.1 - likelihood),
        misfit_in_quiet=voice.clarity * min(1.0, -likelihood) * min(1.0, _FEW_SOUNDS / sounds) ** 2,
        rarity=math.log1p(-expected),
        gap=_gap(heard, prior, start, end),
        behind_reading=behind * math.exp(reading.likelihood / 3),
        garbled=math.log(0.1 - reading.likelihood / (voice.seconds + 0.5)),
        goes_on=math.log1p(-following),
        too_quick=max(0.0, -pace),
        unusual=math.log1p(proposal.rank),
        inside=1.0 if proposal.before or proposal.after else 0.0,
        one_of_many=0.0 if is_sought else 1.0,
        misspelt=min(_HOPELESS, -spelling.phrase.somewhere / length),
        left_over=math.log1p(max(0.0, spelling.text.somewhere - spelling.text.alone)),
        length=length,
        picked_from_blur=0.0 if is_sought else voice.blur / (voice.seconds + 0.5),
        improvised=float(proposal.is_improvised),
    )


def gain(heard: Scored, prior: Scored, start: int, end: int) -> float:
    expected = _between(prior, start, end)
    return (_between(heard, start, end) - expected) / math.sqrt(max(1.0, -expected))


def _gap(heard: Scored, prior: Scored, start: int, end: int) -> float:
    worst = run = 0.0
    for (place, given), (_, before) in zip(heard, prior, strict=True):
        if start < place <= end:
            run = max(0.0, run + _BORNE_OUT * before - given)
            worst = max(worst, run)
    return worst / 10


def _between(tokens: Scored, start: int, end: int) -> float:
    return sum(chance for place, chance in tokens if start < place <= end)
