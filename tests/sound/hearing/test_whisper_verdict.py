"""From scores to what was heard, with a scripted model and plain weights."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from partyhost.games.devine.questions import guess_question
from partyhost.games.questions import vote_question
from partyhost.language.phrasebook import load
from partyhost.language.text import fold
from partyhost.messages import Answer
from partyhost.sound.hearing.recogniser import RATE, Heard, Speech
from partyhost.sound.hearing.whisper.evidence import Evidence
from partyhost.sound.hearing.whisper.proposals import Proposal
from partyhost.sound.hearing.whisper.recogniser import WhisperRecogniser
from partyhost.sound.hearing.whisper.speller import Fit
from partyhost.sound.hearing.whisper.verdict import Verdict, weights_file
from partyhost.understanding.interpreter import Interpreter
from training.verdict import Example, fit


def expecting(question):
    """With plain stakes, so that these tests do not follow the shipped table."""
    expected = Interpreter(load("en"), "Maestro").expect(question)
    return replace(expected, stakes=lambda key: replace(expected.stakes(key), awaited=1, cost=2))


SEEKING = expecting(guess_question(Answer(("Yellow Submarine",), rivals=("Mellow Submarine",))))
VOTING = expecting(vote_question())
PRIOR = -8.0  # of every word


class Table:
    """A recogniser whose model takes away a given share of each word's unlikeliness."""

    def __init__(self, model="whisper-base", is_taught=True):
        self._is_taught, self.rereadings, self.passed_over, self.endings = is_taught, [], 0, {}
        self.calls, self.fitted, self._now, self.misspelling = [], [], 0, 0
        self.recogniser = WhisperRecogniser(self, model)

    def call(self, method, *arguments):
        self.calls.append(method)
        if method == "listen" and len(arguments[0]) > RATE:
            self._shares = self.when_joined
        if method == "read":
            return [(text, -1.0) for text in (self.rereadings if arguments[1] else [self._reading])]
        if method == "promises":
            return [Fit(0, 0)] * len(arguments[0])
        if method == "blur":
            return 0.0
        if method == "fits":
            self.fitted.append(arguments[0])
            return [Fit(-self.misspelling - self.passed_over, -self.misspelling)] * len(arguments[0])
        if method in ("score", "prior"):
            shares = self._shares if method == "score" else {}
            words = re.finditer(r"\w+", arguments[0])
            scored = [(word.end(), PRIOR * (1 - shares.get(fold(word[0]), 0))) for word in words]
            return [*scored, (len(arguments[0]), self.endings.get(arguments[0][-1], 0))]
        return self._is_taught if method == "is_taught" else None

    def speech(self, reading, after=2, seconds=1, **shares):
        self._reading, self._shares = reading, shares
        start = self._now + after * RATE
        self._now = start + round(seconds * RATE)
        return Speech(np.full(RATE, start, np.float32), start, self._now)

    def say(self, expected, reading, **sound):
        return self.recogniser.recognise(self.speech(reading, **sound), expected)


@pytest.fixture
def table(monkeypatch):
    weights = tuple({"gain": 5.0, "gap": -20.0, "goes_on": -4.0}.get(name, 0.0) for name in Evidence._fields)
    monkeypatch.setattr(Verdict, "of", lambda model, is_taught: Verdict(weights, -10))
    return Table()


CLEAR = {"yellow": 0.9, "submarine": 0.9}
NEARLY = {"yellow": 0.5, "submarine": 0.5}


def test_a_misread_title_wins_and_the_reading_stays_safe_to_show(table):
    heard = table.say(SEEKING, "Hello summer rain.", **CLEAR)
    assert SEEKING.wins(heard.text) and heard.plain == "Hello summer rain."


def test_half_a_title_wins_nothing(table):
    assert table.say(SEEKING, "Banana.", yellow=1) == Heard("Banana.")


def test_a_rival_that_fits_as_well_stops_the_title(table):
    assert not SEEKING.wins(table.say(SEEKING, "Hello summer rain.", mellow=0.95, **CLEAR).text)


def test_a_reading_that_the_sound_does_not_bear_out_is_dropped(table):
    assert table.say(SEEKING, "Yellow submarine.") == Heard()


def test_two_doubtful_tries_add_up_and_the_first_gives_no_hint(table):
    assert table.say(SEEKING, "Hello summer rain.", **NEARLY) == Heard("Hello summer rain.", doubtful=True)
    assert SEEKING.wins(table.say(SEEKING, "Hello summer rain.", **NEARLY).text)


def test_one_try_heard_twice_is_still_one_try(table):
    speech = table.speech("Hello summer rain.", **NEARLY)
    for grown in (speech, speech, replace(speech, end=speech.end + RATE // 4)):
        assert table.recogniser.recognise(grown, SEEKING).doubtful


def test_a_try_is_forgotten_after_a_while_and_with_its_card(table):
    next_card = replace(SEEKING, question=replace(SEEKING.question, topic="next"))
    assert table.say(SEEKING, "Hello summer rain.", **NEARLY).doubtful
    assert table.say(SEEKING, "Hello summer rain.", after=60, **NEARLY).doubtful
    assert table.say(next_card, "Hello summer rain.", **NEARLY).doubtful


def test_a_far_miss_never_adds_up(table):
    for _ in range(6):
        assert not SEEKING.wins(table.say(SEEKING, "Hello summer rain.", yellow=0.42, submarine=0.42).text)


@pytest.mark.parametrize(("pause", "wins"), [(1, True), (2, False)])
def test_a_title_said_in_pieces_is_heard_again_whole(table, pause, wins):
    table.when_joined = CLEAR
    assert not SEEKING.wins(table.say(SEEKING, "Hello.", seconds=0.4, yellow=0.9).text)
    assert (
        SEEKING.wins(table.say(SEEKING, "Summer rain.", after=pause, seconds=0.6, submarine=0.9).text) == wins
    )


def test_a_vote_that_is_nearly_its_opposite_is_asked_again(table):
    assert VOTING.understand(table.say(VOTING, "Bah.", seconds=0.4, yes=0.9).text) == "yes"
    assert table.say(VOTING, "Yes.", seconds=0.4, yes=0.7, no=0.7) == Heard("Yes.", doubtful=True)


def test_a_clear_word_that_only_rhymes_with_a_vote_is_asked_again(table):
    def in_quiet(**shares):
        speech = table.speech("No.", after=60, seconds=0.4, **shares)
        speech.samples[: RATE // 2] = 0
        return table.recogniser.recognise(speech, VOTING)

    assert in_quiet(no=0.97, now=0.3) == Heard("No.")
    assert in_quiet(no=0.97, now=0.8) == Heard("No.", doubtful=True)


def test_a_glance_reads_nothing_unless_the_title_is_likely(table):
    assert table.recogniser.glance(table.speech("Pass the crisps."), SEEKING) is None
    assert "read" not in table.calls


def test_a_glance_scores_nothing_that_the_speller_rules_out(table):
    table.misspelling = 60
    assert table.recogniser.glance(table.speech("Pass the crisps.", **CLEAR), SEEKING) is None
    assert "score" not in table.calls


def test_a_glance_takes_only_a_clear_win_and_its_work_is_kept(table):
    assert SEEKING.wins(table.recogniser.glance(table.speech("Hello summer rain.", **CLEAR), SEEKING).text)
    speech = table.speech("Hello summer rain.", yellow=0.56, submarine=0.56)
    assert table.recogniser.glance(speech, SEEKING) is None
    table.calls.clear()
    assert SEEKING.wins(table.recogniser.recognise(speech, SEEKING).text)
    assert not {"listen", "read"} & set(table.calls)


def test_a_title_that_is_clear_and_alone_wins_with_no_reading(table):
    assert SEEKING.wins(table.recogniser.glance(table.speech("Hello summer rain.", **CLEAR), SEEKING).text)
    assert "read" not in table.calls


@pytest.mark.parametrize(("is_taught", "passed_over"), [(True, 20), (False, 0)])
def test_a_glance_never_drops_what_may_be_the_name_of_the_guesser(table, is_taught, passed_over):
    table = Table(is_taught=is_taught)
    table.passed_over, in_teams = passed_over, replace(SEEKING, names=("Reds",))
    signed = "Yellow Submarine for the Reds."
    assert (
        table.recogniser.glance(table.speech(signed, **CLEAR, the=1, reds=1, **{"for": 1}), in_teams).text
        == signed
    )
    assert table.recogniser.glance(table.speech("Zip zap zoom.", **CLEAR), in_teams) is None


@pytest.mark.parametrize(("question_mark", "wins"), [(-0.1, True), (-30, False)])
def test_a_title_may_end_as_a_question(table, question_mark, wins):
    table.endings = {".": -30, "?": question_mark}
    assert SEEKING.wins(table.say(SEEKING, "Hello summer rain.", **CLEAR).text) == wins


NOTCH = dict.fromkeys(("turn", "it", "up", "a", "notch"), 0.9)


@pytest.mark.parametrize(("shares", "meant"), [(NOTCH, "louder"), ({}, "")])
def test_a_second_reading_counts_only_if_the_sound_bears_it_out(table, shares, meant):
    table.rereadings = ["Tony tap another.", "Turn it up a notch."]
    assert SEEKING.understand(table.say(SEEKING, "Tony's tap, and not.", **shares).text) == meant


def test_a_second_reading_never_brings_the_title(table):
    table.rereadings = ["Oh I know it's Yellow Submarine."]
    heard = table.say(SEEKING, "Zip.", oh=1, i=1, know=1, it=1, s=1, yellow=0.45, submarine=0.45)
    assert not SEEKING.wins(heard.text)


@pytest.mark.parametrize(("model", "is_taught"), [("whisper-tiny", True), ("whisper-base", False)])
def test_a_light_or_untaught_model_reads_once(table, model, is_taught):
    table = Table(model, is_taught)
    table.say(SEEKING, "Tony's tap, and not.", **NOTCH)
    assert table.calls.count("read") == 1


def test_a_misread_request_after_the_name_beats_the_name_with_nonsense(table):
    shares = {"maestro": 1, "ripe": 1, "pete": 1}
    assert (
        SEEKING.understand(table.say(SEEKING, "Maestro, ripe Pete.", repeat=0.8, **shares).text) == "repeat"
    )
    assert SEEKING.understand(table.say(SEEKING, "Maestro, ripe Pete.", **shares).text) == "other"


def test_a_command_that_just_misses_is_asked_about_and_a_far_one_is_not(table):
    assert table.say(SEEKING, "Repeat.", seconds=0.5, repeat=0.73).doubtful
    assert table.say(SEEKING, "Repeat.", after=60, seconds=0.5, repeat=0.63) == Heard()


def test_the_speller_is_asked_each_thing_once_a_sound(table):
    for _ in range(2):
        table.fitted.clear()
        speech = table.speech("Hello summer rain.", **NEARLY)
        table.recogniser.glance(speech, SEEKING)
        table.recogniser.recognise(speech, SEEKING)
        assert 0 < len(table.fitted) == len(set(table.fitted))


@pytest.mark.parametrize("model", ["whisper-base", "whisper-tiny", "whisper-small"])
def test_every_model_that_a_user_may_have_has_weights(model):
    assert Verdict.of(model, is_taught=False) != Verdict.of(model, is_taught=True)


def test_shipped_weights_are_for_the_features_of_today():
    files = list(weights_file("any", True).parent.glob("*.json"))
    assert {tuple(json.loads(path.read_text())["weights"]) for path in files} == {Evidence._fields}


def test_the_fit_finds_the_weights_that_made_its_examples():
    chance, proposal, examples = np.random.default_rng(0), Proposal("key", "Text", "en"), []
    for features in chance.normal(size=(1500, len(Evidence._fields))):
        is_true = chance.logistic() < 2 * features[0] - 1
        examples.append(Example({proposal: Evidence(*features)}, frozenset([proposal] if is_true else [])))
    verdict = fit(examples)
    assert (verdict.bias, *verdict.weights[:3]) == pytest.approx((-1, 2, 0, 0), abs=0.25)
