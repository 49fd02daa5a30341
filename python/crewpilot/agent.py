"""What training and live play share: the observations, the actions, and a policy that takes them."""

from __future__ import annotations

import enum
import operator
from typing import TYPE_CHECKING, Any, ClassVar

from crewpilot import _core, errors

if TYPE_CHECKING:
    from numpy.typing import NDArray

_LONGEST_REPEAT = 1000


class Buttons(enum.IntFlag):
    """With `actions="buttons"`, an action is a sum of these."""

    UP = 1
    DOWN = 2
    LEFT = 4
    RIGHT = 8
    SELECT = 16
    A = 32
    B = 64


class AgentPolicy:
    """Plays a trained model wherever a policy is taken. Give it the options that its environment had."""

    observation: ClassVar[str] = "features"
    actions: ClassVar[str] = "buttons"
    repeat: ClassVar[int] = 1
    auto_vote: ClassVar[bool] = False

    def act(self, observation: NDArray[Any]) -> int:
        """Returns the action for an observation that is just as it was in training."""
        raise NotImplementedError


def feature_names(game: str = "among-them") -> list[str]:
    """The name of each place in a row of features."""
    return _core.feature_names(game)


def goal_names(game: str = "among-them") -> list[str]:
    """The name of each action, with `actions="goals"`."""
    return _core.goal_names(game)


def agent_options(observation: str, actions: str, repeat: int, auto_vote: bool) -> dict[str, object]:
    """Checks them, and puts them as the C++ half takes them."""
    if observation not in ("features", "pixels"):
        raise errors.BadInputError(f'observation: there is no {observation!r}; use "features" or "pixels"')
    if actions not in ("buttons", "goals"):
        raise errors.BadInputError(f'actions: there is no {actions!r}; use "buttons" or "goals"')
    if not 1 <= operator.index(repeat) <= _LONGEST_REPEAT:
        raise errors.BadInputError(f"repeat: {repeat} is not a whole number from 1 to {_LONGEST_REPEAT}")
    return {
        "pixels": observation == "pixels",
        "goals": actions == "goals",
        "repeat": int(repeat),
        "auto_vote": bool(auto_vote),
    }
