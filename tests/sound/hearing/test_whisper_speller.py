"""Fitting phrases to what the speller spelt, on spellings that are made up."""

from itertools import groupby, product

import numpy as np
import pytest

from partyhost.games.devine.deck import usual_deck
from partyhost.sound.hearing.whisper.proposals import sound_key
from partyhost.sound.hearing.whisper.speller import ALPHABET, fits, numbered

COST = 5.0  # of taking a frame for another sound


def spelt(frames):
    return np.array([[0 if sound == one else -COST for sound in ALPHABET] for one in frames], np.float32)


@pytest.mark.parametrize(
    ("frames", "phrase", "alone", "somewhere"),
    [
        ("--mm-a-nn--", "man", 0, 0),
        ("--mm-i-nn--", "man", 1, 1),
        ("-o-m-a-n-t-", "man", 2, 0),
        ("---m---n---", "man", 1, 1),
        ("-aa-", "aa", 2, 2),  # a sound that is said twice has a blank between
        ("-a-a-", "aa", 0, 0),
    ],
)
def test_each_frame_that_disagrees_has_its_cost(frames, phrase, alone, somewhere):
    assert fits(spelt(frames), [phrase]) == [(-COST * alone, -COST * somewhere)]


def test_a_phrase_that_is_longer_than_the_sound_fits_nowhere():
    (fit,) = fits(spelt("ma"), ["manta"])
    assert max(fit) < -1000


def test_phrases_that_go_together_each_find_their_best_path():
    letters, phrases = "-abd", ["a", "ab", "bab", "dd", "abda", ""]
    scores = np.full((6, len(ALPHABET)), -50, np.float32)
    scores[:, : len(letters)] = np.random.default_rng(0).normal(size=(6, len(letters)))
    scores -= scores.max(axis=1, keepdims=True)
    best = {}
    for path in product(range(len(letters)), repeat=len(scores)):
        said = "".join(letters[sound] for sound, _ in groupby(path) if sound)
        best[said] = max(best.get(said, -np.inf), scores[range(len(scores)), path].sum())
    assert [fit.alone for fit in fits(scores, phrases)] == pytest.approx([best[one] for one in phrases])


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_alphabet_has_every_sound_of_the_shipped_titles(language):
    sounds = "".join(sound_key(song.title, language) for song in usual_deck(language))
    assert {sound for sound in sounds if not numbered(sound)} == set()
