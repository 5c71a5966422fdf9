"""Which texts are worth testing against the sound. No model is needed."""

import pytest

from benchmarks.hearing import situations
from partyhost.games.monique.cards import MoniqueCard
from partyhost.language.phrasebook import load
from partyhost.sound.hearing.whisper.proposals import Proposer
from partyhost.understanding.interpreter import Interpreter

HAND = [MoniqueCard(word) for word in ("omelette", "sapin", "migraine", "taxi", "caramel")]


def proposer(question, language):
    return Proposer(Interpreter(load(language), "Maestro").expect(question))


def any_promise(texts, language):
    return [-2.0] * len(texts)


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
        return [0.0 if text.startswith("Und") else -12.0 for text in texts]

    seeking = proposer(situations.seeking("Yellow Submarine", "en"), "en")
    assert texts(seeking.others("And go.", 0.4, opens_like_undo))[0] == "Undo."


def test_a_request_is_proposed_inside_a_sentence():
    seeking = proposer(situations.seeking("Yellow Submarine", "fr"), "fr")
    assert "Je voudrais un indice." in texts(seeking.others("Je voudrais un dingue.", 1.2, any_promise))


def test_both_votes_are_tested_however_garbled_the_reading():
    assert {"yes", "no"} <= {
        one.key for one in proposer(situations.question("vote", "en"), "en").others("Bah", 0.4, any_promise)
    }


@pytest.mark.parametrize(("title", "is_unmistakable"), [("Yellow Submarine", True), ("Yesterday", False)])
def test_an_everyday_title_must_wait_for_the_end_of_the_speech(title, is_unmistakable):
    assert proposer(situations.seeking(title, "en"), "en").prize_is_unmistakable == is_unmistakable
