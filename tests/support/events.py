"""Collects what a session publishes."""

from kouyi.live.events import Final, Level, Problem, State, Status
from tests.support.sound import wait_until


class Events(list):
    def of(self, kind):
        return [event for event in self if isinstance(event, kind)]

    @property
    def lines(self):
        return [final.utterance for final in self.of(Final)]

    @property
    def troubles(self):
        return [problem.kind for problem in self.of(Problem)]

    def wait_for(self, kind, count=1):
        wait_until(lambda: len(self.of(kind)) >= count, f"{count} of {kind.__name__}; problems: {self.of(Problem)}")
        return self.of(kind)[count - 1]

    def wait_for_state(self, state):
        wait_until(lambda: [status.state for status in self.of(Status)[-1:]] == [state], state)

    def start(self, session, **options):
        """Starts the session, and waits until its model is loaded and sound is arriving."""
        levels = len(self.of(Level))
        session.start(**options)
        self.wait_for(Level, levels + 2)
        self.wait_for_state(State.LISTENING)
