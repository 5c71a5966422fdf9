"""Hears with Whisper: a free reading first, then a hinted one, which counts only if the sound bears it out."""

from partyhost.messages import Expected
from partyhost.speech.recogniser import Heard, Speech
from partyhost.speech.worker import Worker

_BORNE_OUT = 5.0  # how far a hinted text's log probability may fall behind the free reading's
_MOST_HINTS = 12


class WhisperRecogniser:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def follow(self, speech: Speech, expected: Expected) -> None:
        """Whisper needs the whole utterance."""

    def recognise(self, speech: Speech, expected: Expected) -> Heard:
        call, language = self._worker.call, expected.language
        call("listen", speech.samples)
        text, likelihood, _ = call("read", language)
        if set(expected.understand(text)) - {"again", "wrong"}:
            return Heard(text)
        phrases = [*(said[0] for said in expected.answers.values())][:_MOST_HINTS]
        hinted, _, _ = call("read", language, ". ".join([expected.host_name, *phrases]) + ".")
        if set(expected.understand(hinted)) - {"again", "wrong"}:
            (tokens,) = call("score", [hinted], language)
            if sum(chance for _, chance in tokens) > likelihood - _BORNE_OUT:
                return Heard(hinted, plain=text)
        return Heard(text)
