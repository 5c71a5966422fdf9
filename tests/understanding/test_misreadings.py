"""Each kind of misreading that once did harm, as a table would meet it."""

import pytest
from tabletop import Table, song_deck, word_deck

from benchmarks.hearing import situations
from benchmarks.understanding import corpus
from benchmarks.understanding.questions import question_at
from partyhost.language.phrasebook import load
from partyhost.messages import Utterance
from partyhost.understanding.interpreter import Interpreter


@pytest.fixture
def devine(tmp_path):
    def table(*flags):
        deck = song_deck(tmp_path)
        return Table("devine", "--deck", deck, "--no-shuffle", "--level", "1", *flags, live=True)

    return table


@pytest.fixture
def monique(tmp_path):
    def table(players="Cy,Di,Ana,Ben,Flo", hands="open", lang="en", first=(), live=True):
        deck = ("--deck", word_deck(tmp_path, first), "--no-shuffle") if hands != "box" else ()
        flags = ("--players", players, "--hands", hands, "--lang", lang)
        return Table("monique", *deck, *flags, live=live)

    return table


def challenged(table, *lines):
    """The first two players have played, and the first has challenged the second."""
    for line in lines:
        table.say(line)
        table.wait(4)
    return table


def seated(table):
    return table.party.sequence.plan.players


@pytest.mark.parametrize("text", ["En français s'il vous plaît", "On peut-tu jouer en français?"])
def test_asking_for_french_seats_nobody(text):
    table = Table(live=True)
    table.say(text)
    assert (table.party.sequence.plan.language, seated(table)) == ("fr", ())


@pytest.mark.parametrize(
    ("lang", "text", "players"),
    [
        ("en", "Hi, I'm Paul and this is my wife Nina", ("Paul", "Nina")),
        ("en", "Marie D, Marie L", ("Marie D", "Marie L")),
        ("en", "So-yeon, An and Ha", ("So-yeon", "An", "Ha")),
        ("en", "Paul, Monique and Nina", ("Paul", "Monique", "Nina")),
        ("en", "Ana and Cy against Ben and Di", ("Ana", "Cy", "Ben", "Di")),
        ("fr", "Marie D, Marie L", ("Marie D", "Marie L")),
        ("fr", "Ana et Ben", ("Ana", "Ben")),
        ("fr", "Y'a moi, Marie-Ève, pis Jean-Philippe, pis Gab", ("Marie-Ève", "Jean-Philippe", "Gab")),
    ],
)
@pytest.mark.parametrize("live", [True, False])
def test_names_come_inside_sentences(lang, text, players, live):
    table = Table("--lang", lang, live=live)
    table.say(text)
    assert seated(table) == players


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Yellow Submarine! In your face, Ben", None),
        ("Ben here, Yellow Submarine", [1, 0]),
        ("Yellow Submarine, Di", [0, 1]),
    ],
)
def test_a_name_signs_a_guess_only_as_one_s_own(devine, text, cards):
    table = devine("--teams", "Reds=Ana,Ben;Blues=Cy,Di")
    table.say(text)
    assert (None if table.game.phase == "claim" else [team.cards for team in table.game.teams]) == cards


def test_nobody_judges_their_own_appeal(devine):
    table = devine("--players", "Ana,Ben,Cy")
    while table.game.card == 1:
        table.wait(5)
    table.say("Ana said that already!")
    assert table.game.phase == "appeal" and table.party.question.who == ("Ben",)


@pytest.mark.parametrize(
    ("lang", "lines", "vote"),
    [
        (
            "en",
            ("I play penguin", "face down", "Cy here, you're bluffing", "that's it", "Sorry Ben, no"),
            "no",
        ),
        ("fr", ("je joue penguin", "face cachée", "Ici Cy, tu bluffes", "c'est tout", "Ben oui"), "yes"),
    ],
)
def test_a_name_beside_a_vote_does_not_cast_it(monique, lang, lines, vote):
    assert challenged(monique(lang=lang), *lines).game.contest.ballots == (("Ana", vote),)


@pytest.mark.parametrize(("text", "choice"), [("Je vote Gab", "Gab"), ("Félix, c'est sûr", "Félix")])
def test_a_name_in_a_duel_is_a_vote_for_them(text, choice):
    table = corpus.Table("fr", ("Gab", "Félix", "Ana", "Luc"), {}, (), (), ("a", "b", "c", "D", "e"))
    intent = Interpreter(load("fr"), "Maestro").interpret(Utterance(text), question_at("duel", table))
    assert (intent.meaning, intent.slots["player"], intent.by, intent.unsure) == ("player", choice, "", False)


@pytest.mark.parametrize(("lang", "text"), [("en", "I play"), ("fr", "Je joue")])
@pytest.mark.parametrize("hands", ["open", "box"])
def test_a_play_with_no_card_gets_an_answer(monique, lang, text, hands):
    table = monique(lang=lang, hands=hands)
    assert table.say(text)
    assert table.game.word == ""


def test_an_explanation_ends_on_its_last_sentence(monique):
    table = challenged(monique(), "I play penguin", "face down", "Cy here, you're bluffing")
    table.say("They both have elections, and the whole point is that wizards vote")
    table.say("They vote on it every year, and that's all they ever talk about")
    assert table.game.phase == "explain"
    table.say("Well he was a wizard, and he taught at Hogwarts. That's it")
    assert table.game.phase == "vote"


def test_a_card_said_in_doubt_is_not_played_until_it_is_confirmed(monique):
    table = monique(first=["cinema"])
    table.say("Cinema?")
    assert table.game.word == ""
    table.say("yes")
    assert table.game.word == "cinema"


@pytest.mark.parametrize("text", ["scroe", "en français", "Seriously", "level two"])
def test_a_typed_request_or_remark_is_no_printed_card(monique, text):
    table = monique(hands="box", live=False)
    table.say(text)
    assert (table.game.word, len(table.game.players)) == ("", 5)


@pytest.mark.parametrize("text", ["music", "easy", "phones", "ice cream", "platypus"])
def test_a_typed_plain_word_is_a_printed_card(monique, text):
    table = monique(hands="box", live=False)
    table.say(text)
    assert table.game.word == text


def test_a_request_of_the_other_game_is_answered_and_seats_nobody(monique):
    table = monique()
    assert table.say("Maestro, level two")
    assert len(table.game.players) == 5


@pytest.mark.parametrize("text", ["Devine, eighties music, just three songs", "devine easy in teams"])
def test_answers_in_one_breath_are_no_names(text):
    table = Table(live=True)
    table.say("Ana, Ben, Cy and Di", text)
    assert (seated(table), table.party.sequence.plan.game) == (("Ana", "Ben", "Cy", "Di"), "devine")


@pytest.mark.parametrize(
    ("language", "text", "seconds"),
    [
        ("en", "Maestro, set the timer to 45", 45),
        ("en", "Maestro, set the timer to two minutes", 120),
        ("en", "Maestro, set the timer to a minute", 60),
        ("en", "Maestro, set the timer to half a minute", 30),
        ("en", "Maestro, timer a minute and a half", 90),
        ("en", "Maestro, set the timer to two and a half minutes", 150),
        ("fr", "Maestro, une minute par carte", 60),
        ("fr", "Maestro, mets le chrono à deux minutes", 120),
        ("fr", "Maestro, chrono à une minute trente", 90),
        ("fr", "Maestro, chrono à une minute et demie", 90),
    ],
)
def test_minutes_are_not_taken_for_seconds(language, text, seconds):
    intent = Interpreter(load(language), "Maestro").interpret(
        Utterance(text), situations.question("title", language)
    )
    assert (intent.meaning, intent.slots) == ("timer", {"kind": "set", "number": str(seconds)})
