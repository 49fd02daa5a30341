"""One bot's instance of a policy, as the C++ half calls it; and what happens when it raises."""

import operator
import traceback
from collections.abc import Callable
from typing import Any

from crewpilot import _core, errors
from crewpilot.policy import Now
from crewpilot.slow_calls import SlowCalls, Venue

_shown: set[object] = set()


class Seat:
    def __init__(self, name: str, policy_class: type, venue: Venue, game: str) -> None:
        self._name = name
        self._venue = venue
        self._game = game
        self.calls = SlowCalls(venue)
        self._policy: Any = None
        try:
            self._policy = policy_class()
        except (Exception, SystemExit) as exception:
            self._fail(exception, "plays this game")

    def decide(self, frame: _core.Frame) -> bool:
        return self._ask("decide", frame, _core.Intent, "an Intent", frame.choose_intent)

    def vote(self, frame: _core.Frame) -> bool:
        return self._ask("vote", frame, _core.Ballot, "a Ballot", frame.choose_ballot)

    def _ask(self, method: str, frame: _core.Frame, kind: type, wanted: str, choose: Callable[[Any], None]) -> bool:
        """Returns whether a slow call is under way. If the policy chooses nothing, the default policy does."""
        if self._policy is not None:
            try:
                choice = getattr(self._policy, method)(Now(frame, self.calls, self._game))
                if not isinstance(choice, kind):
                    raise TypeError(f"{method}() must return {wanted}, not {type(choice).__name__}")
                choose(choice)
            except (Exception, SystemExit) as exception:
                self._fail(exception)
        return bool(self.calls.pending)

    def act(self, observation: bytearray, shape: list[int], actions: int) -> int | None:
        import numpy as np

        if self._policy is None:
            return None
        try:
            array = np.frombuffer(observation, np.float32 if len(shape) == 1 else np.uint8).reshape(shape)
            action = operator.index(self._policy.act(array))
            if not 0 <= action < actions:
                raise ValueError(f"act() must return an action from 0 to {actions - 1}, not {action}")
        except (Exception, SystemExit) as exception:
            self._fail(exception)
            return None
        return int(action)

    def _fail(self, exception: BaseException, stand_in: str = "takes each decision that fails so") -> None:
        if self._venue == "arena":
            raise errors.PolicyError(f"{self._headline(exception)}\n{errors.traceback_of(exception)}") from None
        places = tuple((frame.f_code, line) for frame, line in traceback.walk_tb(exception.__traceback__))
        if (fault := (type(exception), places)) not in _shown:
            _shown.add(fault)
            errors.tell(
                f"{errors.traceback_of(exception)}\nwarning: {self._headline(exception)}; the default policy {stand_in}"
            )

    def _headline(self, exception: BaseException) -> str:
        return f"{errors.safe(self._name)} raised {errors.summary(exception)}"
