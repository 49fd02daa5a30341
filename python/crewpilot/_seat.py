"""One bot's instance of a policy, as the C++ half calls it; and what happens when it raises."""

import operator
import traceback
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

    # These two return whether a slow call is under way. If they choose nothing, the default policy does.
    def decide(self, frame: _core.Frame) -> bool:
        if self._policy is not None:
            try:
                intent = self._policy.decide(Now(frame, self.calls, self._game))
                if not isinstance(intent, _core.Intent):
                    raise TypeError(f"decide() must return an Intent, not {type(intent).__name__}")
                frame.choose_intent(intent)
            except (Exception, SystemExit) as exception:
                self._fail(exception)
        return bool(self.calls.pending)

    def vote(self, frame: _core.Frame) -> bool:
        if self._policy is not None:
            try:
                ballot = self._policy.vote(Now(frame, self.calls, self._game))
                if not isinstance(ballot, _core.Ballot):
                    raise TypeError(f"vote() must return a Ballot, not {type(ballot).__name__}")
                frame.choose_ballot(ballot)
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
