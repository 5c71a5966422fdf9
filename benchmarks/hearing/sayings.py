"""The rows about requests and table talk as people word them: the understanding corpus, read aloud.

Only lines that are taken rightly as text are used, so that a miss is one of hearing.
"""

from collections.abc import Iterator
from itertools import islice

from benchmarks.hearing import trials
from benchmarks.hearing.clips import pick
from benchmarks.hearing.conditions import Rooms
from benchmarks.hearing.hearers import interpreter_of
from benchmarks.hearing.split import VOICES, Part
from benchmarks.hearing.trials import CUES, Row, Trial
from benchmarks.understanding import corpus
from benchmarks.understanding.judging import outcome
from benchmarks.understanding.questions import question_at
from partyhost.messages import Utterance
from simulation.mixing import seed

_LINES = {"en": 160, "fr": 100}  # a row; the French voices for tuning are slow
_LONGEST = 7  # words


def sayings(rooms: Rooms, part: Part) -> Iterator[Row]:
    for language, most in _LINES.items():
        requests = list(islice(_trials(rooms, part, language, is_talk=False), most))
        yield Row(f"Requests as people word them, {language}: noise", "", requests, trials.understood)
        yield Row(f"Such requests mistaken, {language}", "", requests, trials.mistaken)
        talk = list(islice(_trials(rooms, part, language, is_talk=True), most))
        yield Row(f"Table talk acted on, {language}: noise", "", talk, trials.actions)
        yield Row(f"Table talk asked about, {language}", "", talk, trials.cues)


def _trials(rooms: Rooms, part: Part, language: str, *, is_talk: bool) -> Iterator[Trial]:
    paths = corpus.files("report" if part == "report" else "train", language)
    lines = {line.text: line for path in paths for line in corpus.read(path)}
    for text in sorted(lines, key=seed):
        line = lines[text]
        if len(text.split()) > _LONGEST or len(line.meant) > 1 or is_talk != (line.meant[0].label == "talk"):
            continue
        question = question_at(line.situation, line.table)
        intent = interpreter_of(language).interpret(Utterance(text), question)
        is_plain = not intent if is_talk else intent and intent.meaning not in (*CUES, *question.open)
        if is_plain and outcome(line, intent) == "right":
            sound = rooms.spoken(text, pick(VOICES[part][language], text), "noise")
            yield Trial(sound, question, language, intent)
