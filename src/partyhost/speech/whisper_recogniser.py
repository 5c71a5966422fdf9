"""Hears with Whisper."""

from partyhost.messages import Expected
from partyhost.speech.recogniser import Heard, Speech
from partyhost.speech.worker import Worker


class WhisperRecogniser:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def follow(self, speech: Speech, expected: Expected) -> None:
        """Whisper needs the whole utterance."""

    def recognise(self, speech: Speech, expected: Expected) -> Heard:
        text, no_speech = self._worker.call("transcribe", speech.samples, expected.language)
        return Heard(text if no_speech < 0.8 else "")
