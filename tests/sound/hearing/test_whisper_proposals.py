"""Which texts are worth testing against the sound. No model is needed."""

import numpy as np
import pytest

from benchmarks.hearing import situations
from partyhost.games.monique.cards import MoniqueCard
from partyhost.language.phrasebook import load
from partyhost.sound.hearing.whisper.proposals import sound_key
from partyhost.sound.hearing.whisper.proposer import Proposer
from partyhost.sound.hearing.whisper.speller import ALPHABET, CHANCE_COST, Fit, fits, numbered
from partyhost.understanding.interpreter import Interpreter

HAND = [MoniqueCard(word) for word in ("omelette", "sapin", "migraine", "taxi", "caramel")]


def proposer(question, language):
    return Proposer(Interpreter(load(language), "Maestro").expect(question))


def any_promise(texts, language):
    return [Fit(-2, -20)] * len(texts)


def texts(proposals):
    return [proposal.text for proposal in proposals]


@pytest.mark.parametrize(
    ("reading", "proposed"),
    [("Jujumigren", "Je joue migraine."), ("Migren", "Migraine."), ("Je joue sa part", "Je joue sapin.")],
)
def test_cards_are_proposed_in_the_form_that_was_said(reading, proposed):
    assert proposed in texts(proposer(situations.holding(HAND, "fr"), "fr").others(reading, 0.9, any_promise))


def test_the_title_most_like_a_reading_is_a_rival():
    seeking = proposer(situations.seeking("Don't Speak", "fr"), "fr")
    (prize, *_) = seeking.prize("Don't worry bi-appi.", 1)
    assert "Don't Worry, Be Happy." in texts(seeking.rivals(prize, "Don't worry bi-appi."))
    assert "Don't Worry, Be Happy." not in texts(seeking.rivals(prize, "Zzz."))


def test_the_title_is_proposed_in_place_of_the_words_like_it():
    seeking = proposer(situations.seeking("Yellow Submarine", "en"), "en")
    assert "Is it Yellow Submarine?" in texts(seeking.prize("Is it hello some marine?", 1.5))


def test_a_phrase_that_was_read_amid_talk_is_not_proposed_alone():
    assert not proposer(situations.seeking("Thank You", "en"), "en").prize("Thank you for the salad.", 1.2)


def test_a_command_unlike_the_reading_is_proposed_if_the_sound_opens_like_it():
    def opens_like_undo(texts, language):
        return [Fit(0 if text.startswith("Und") else -12, -20) for text in texts]

    seeking = proposer(situations.seeking("Yellow Submarine", "en"), "en")
    assert texts(seeking.others("And go.", 0.4, opens_like_undo))[0] == "Undo."


def test_a_request_is_proposed_inside_a_sentence():
    seeking = proposer(situations.seeking("Yellow Submarine", "fr"), "fr")
    assert "Je voudrais un indice." in texts(seeking.others("Je voudrais un dingue.", 1.2, any_promise))


def hearing(said, language):
    """A speller that makes no mistake."""
    sounds = [sound for one in numbered(sound_key(said, language)) for sound in (one, 0)]
    spelt = np.where(np.eye(len(ALPHABET))[sounds], 0, -8).astype(np.float32)

    def promises(texts, language):
        keys = [sound_key(text, language) for text in texts]
        return [
            Fit(*(odds + CHANCE_COST * len(key) for odds in fit))
            for key, fit in zip(keys, fits(spelt, keys), strict=True)
        ]

    return promises


@pytest.mark.parametrize(
    ("situation", "language", "said"),
    [
        ("game", "en", "Let's play Monique."),
        ("game", "en", "Devine the Sogne."),
        ("game", "fr", "On joue à Devine the Sogne."),
        ("player", "en", "It's Priya."),
        ("title", "en", "Maestro, can you repeat the question, please."),
        ("title", "fr", "Tu peux monter le son, s'il te plaît."),
    ],
)
def test_a_wording_is_found_by_ear_however_garbled_the_reading(situation, language, said):
    asking, seconds = proposer(situations.question(situation, language), language), 0.05 * len(said)
    assert said in texts(asking.others("Zzz.", seconds, hearing(said, language)))


def test_both_votes_are_tested_however_garbled_the_reading():
    assert {"yes", "no"} <= {
        one.key for one in proposer(situations.question("vote", "en"), "en").others("Bah", 0.4, any_promise)
    }


@pytest.mark.parametrize(("title", "is_unmistakable"), [("Yellow Submarine", True), ("Yesterday", False)])
def test_an_everyday_title_must_wait_for_the_end_of_the_speech(title, is_unmistakable):
    assert proposer(situations.seeking(title, "en"), "en").prize_is_unmistakable == is_unmistakable
