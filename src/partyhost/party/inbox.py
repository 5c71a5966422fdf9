"""The one queue that speech, keys, taps and signals share."""

import queue

from partyhost.messages import Closed, Event


class Inbox:
    def __init__(self) -> None:
        self._events: queue.SimpleQueue[Event] = queue.SimpleQueue()
        self._urgent: Closed | None = None

    def post(self, event: Event) -> None:
        """Safe from any thread, and from a signal handler."""
        if isinstance(event, Closed) and event.urgent:
            self._urgent = event
        self._events.put(event)

    def take(self, seconds: float) -> Event | None:
        try:
            return self._urgent or self._events.get(timeout=seconds)
        except queue.Empty:
            return None
