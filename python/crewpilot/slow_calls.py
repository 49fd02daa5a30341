"""Work that takes longer than a frame. Its answers come between ticks, and the log keeps them."""

import functools
import json
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, Literal

from crewpilot import _secrets, errors

Venue = Literal["arena", "live", "replay"]

MOST_PENDING = 8
LONGEST_ANSWER = 65_536  # Characters of JSON.
LONGEST_TIMEOUT = 3600
# A call that computes in Python holds the GIL for this long whenever a seat wants it. Python's own 5 ms, for
# each of eight seats, is a whole frame.
_LIVE_SWITCH_SECONDS = 0.0002


class SlowCall:
    """What `Now.ask` returns. It changes only between ticks."""

    def __init__(self) -> None:
        self.done = False
        """Whether it has an answer or an error."""
        self.error: str | None = None
        """Why it has no answer: the exception that it raised, or that its time ran out."""
        self._answer: Any = None
        self._cause: BaseException | None = None

    @property
    def answer(self) -> Any:
        """What the function returned, after a trip through JSON. Raises SlowCallError if there is none."""
        if not self.done:
            raise errors.SlowCallError("the slow call has not ended; look at its `done` first")
        if self.error is not None:
            raise errors.SlowCallError(f"the slow call failed: {self.error}") from self._cause
        return self._answer


class _Running(threading.Thread):
    def __init__(self, function: Callable[..., object], arguments: tuple[object, ...], timeout: float) -> None:
        super().__init__(name="crewpilot slow call", daemon=True)
        self._call = functools.partial(function, *arguments)
        self.deadline = time.monotonic() + timeout
        self.outcome: dict[str, object] = {"error": f"no answer in {timeout:g} s"}
        self.cause: BaseException | None = None

    def run(self) -> None:
        try:
            text = json.dumps(self._call(), allow_nan=False)
            if len(text) > LONGEST_ANSWER:
                raise ValueError(f"the answer is more than {LONGEST_ANSWER} characters of JSON")
            outcome = {"answer": json.loads(_secrets.without_known(text))}
        except (Exception, SystemExit) as exception:
            outcome, self.cause = {"error": errors.summary(exception)}, exception
        if time.monotonic() <= self.deadline:
            self.outcome = outcome

    def has_ended(self) -> bool:
        return not self.is_alive() or time.monotonic() > self.deadline


class SlowCalls:
    """One bot's calls. Each is known by its tick and its place among that tick's calls."""

    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self.pending: dict[tuple[int, int], SlowCall] = {}
        self._running: dict[tuple[int, int], _Running] = {}
        self._logged: dict[tuple[int, int], dict[str, Any]] = {}

    def start(
        self, tick: int, function: Callable[..., object], arguments: tuple[object, ...], timeout: float
    ) -> SlowCall:
        if not callable(function):
            raise TypeError("ask() takes a function and then its arguments, as in ask(f, x)")
        if not 0 < timeout <= LONGEST_TIMEOUT:
            raise ValueError(f"timeout must be above 0 and at most {LONGEST_TIMEOUT} seconds, not {timeout}")
        if len(self.pending) >= MOST_PENDING:
            raise RuntimeError(f"{MOST_PENDING} slow calls are under way; keep what ask() returns, and wait for it")
        key = tick, sum(asked == tick for asked, _ in self.pending)
        if self._venue == "live":
            sys.setswitchinterval(min(sys.getswitchinterval(), _LIVE_SWITCH_SECONDS))
        if self._venue != "replay":
            running = _Running(function, arguments, timeout)
            running.start()
            self._running[key] = running
        self.pending[key] = SlowCall()
        return self.pending[key]

    def recall(self, tick: int, text: str) -> None:
        """Takes an answer from the log. One that is damaged never comes."""
        try:
            logged = json.loads(text)
            self._logged[tick - logged["waited"], logged["call"]] = logged
        except (ValueError, TypeError, KeyError, RecursionError):
            return

    def deliver(self, tick: int) -> list[str]:
        """Ends the calls whose outcomes have come, and returns those as the log is to keep them."""
        kept = []
        for key, call in list(self.pending.items()):
            outcome = self._outcome_of(key, tick)
            if outcome is None:
                continue
            del self.pending[key]
            call.done, call.error, call._answer = True, outcome.get("error"), outcome.get("answer")
            if running := self._running.pop(key, None):
                call._cause = running.cause
            kept.append(json.dumps({**outcome, "waited": tick - key[0], "call": key[1]}))
        return kept

    def _outcome_of(self, key: tuple[int, int], tick: int) -> dict[str, Any] | None:
        if self._venue == "replay":
            logged = self._logged.get(key)
            return logged if logged and tick >= key[0] + logged["waited"] else None
        running = self._running[key]
        while self._venue == "arena" and not running.has_ended():
            running.join(0.1)  # In short waits, so that Ctrl-C is heard.
        return running.outcome if running.has_ended() else None
