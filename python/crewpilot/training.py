"""Games that a learner steps. NumPy and PettingZoo are imported only when one is made."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

from crewpilot import _arguments, _core, errors
from crewpilot._arguments import Policy
from crewpilot.agent import agent_options
from crewpilot.commands import GameOptions

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from crewpilot._parallel_env import CrewEnv

_MOST_GAMES = 4096


class EnvOptions(GameOptions, total=False):
    """Those of `parallel_env` and `BatchEnv`. The last four are also `AgentPolicy`'s."""

    policies: Mapping[int, Policy] | None
    """By seat. Every other seat is an agent."""
    observation: str
    """Either "features", the default, or "pixels"."""
    actions: str
    """Either "buttons", the default, or "goals"."""
    repeat: int
    """The ticks for which each action holds. The default is 1."""
    auto_vote: bool
    """Whether the default policy plays the agents' meetings."""


class BatchEnv:
    """Many games, all stepped by one call that holds no GIL and copies nothing.

    Arrays are by game and then by agent. Each call returns the same arrays with new values, so copy any that you
    keep. With `restarts`, a game that ends gives way to the next in the same step: `done` and `rewards` are then
    the old game's, and `observations` the new one's. `jobs` is the number of threads.
    """

    def __init__(self, games: int, *, jobs: int = 1, restarts: bool = True, **options: Unpack[EnvOptions]) -> None:
        import numpy as np

        games = _arguments.whole("games", games, 1, _MOST_GAMES)
        agent = agent_options(
            options.get("observation", "features"),
            options.get("actions", "buttons"),
            options.get("repeat", 1),
            options.get("auto_vote", False),
        )
        policies = options.get("policies") or {}
        if not isinstance(policies, Mapping) or not all(hasattr(seat, "__index__") for seat in policies):
            raise TypeError('policies is a dict of policies by seat, such as {0: "default", 3: "mine.py"}')
        filled = {int(seat): _arguments.text(policy) for seat, policy in policies.items()}
        self._games = _core.Environment(
            _arguments.options(
                options, EnvOptions.__annotations__, games=games, jobs=jobs, restarts=restarts, policies=filled, **agent
            )
        )
        self.seats: list[int] = self._games.seats()
        """The seat of each agent."""
        self.action_count: int = self._games.action_count()
        """Actions are from 0 to one less than this."""
        shape = games, len(self.seats)
        self.observations: NDArray[Any] = np.zeros(
            (*shape, *self._games.shape()), np.uint8 if agent["pixels"] else np.float32
        )
        self.rewards: NDArray[np.float32] = np.zeros(shape, np.float32)
        self.done: NDArray[np.bool_] = np.zeros(games, bool)
        self.imposter: NDArray[np.bool_] = np.zeros(shape, bool)
        """The role of each agent in the game under way."""
        self._games.write_into(
            self.observations.reshape(-1).view(np.uint8), self.rewards.reshape(-1), self.done, self.imposter.reshape(-1)
        )

    def reset(self, seed: int | None = None) -> NDArray[Any]:
        """Starts every game, and returns the observations of their first frames of play.

        Game g has the seed `seed + g`, and each that follows it has `games` more. With no seed, they go on.
        """
        self._games.reset(None if seed is None else _arguments.whole("seed", seed, 0, 2**64 - 1))
        self.rewards[:] = 0
        self.done[:] = False
        return self.observations

    def step(self, actions: ArrayLike) -> tuple[NDArray[Any], NDArray[np.float32], NDArray[np.bool_]]:
        """Takes an action for each agent of each game, and returns `observations`, `rewards` and `done`."""
        import numpy as np

        given = np.asarray(actions)
        if given.shape != self.rewards.shape or given.dtype.kind not in "iu":
            raise errors.BadInputError(
                f"actions must be whole numbers of shape {self.rewards.shape}, not {given.dtype} of shape {given.shape}"
            )
        self._games.step(np.ascontiguousarray(given, np.int64).reshape(-1))
        return self.observations, self.rewards, self.done

    def result(self, game: int) -> dict[str, Any] | None:
        """The results line of the last game to end in that place. None if none has since `reset`."""
        line = self._games.result_line(range(len(self.done))[game])
        return json.loads(line) if line else None


def parallel_env(game: str = "among-them", **options: Any) -> CrewEnv:
    """One game as a PettingZoo `ParallelEnv`. It takes `EnvOptions`, and its agents are `player_SEAT`."""
    from crewpilot._parallel_env import CrewEnv

    return CrewEnv(game=game, **options)
