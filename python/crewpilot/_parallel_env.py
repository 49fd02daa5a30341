"""PettingZoo's interface to a batch of one game."""

from typing import Any, Unpack

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from crewpilot import errors
from crewpilot.training import BatchEnv, EnvOptions

Observations = dict[str, NDArray[Any]]
Infos = dict[str, dict[str, Any]]


class CrewEnv(ParallelEnv[str, NDArray[Any], int]):  # type: ignore[misc]
    """A player who dies stays on as a ghost, so all the agents end together, when the game does.

    An agent's info has its `role`, and at the end the game's results line as `result`.
    """

    metadata = {"name": "crewpilot_v0", "render_modes": [], "is_parallelizable": True}  # noqa: RUF012

    def __init__(self, render_mode: None = None, **options: Unpack[EnvOptions]) -> None:
        if render_mode is not None:
            raise errors.BadInputError('render_mode: it has none; use observation="pixels" for the screens')
        self.render_mode = None
        self._batch = BatchEnv(1, restarts=False, **options)
        self.possible_agents = [f"player_{seat}" for seat in self._batch.seats]
        self.agents: list[str] = []
        one = self._batch.observations[0, 0]
        low, high = (-1, 1) if one.ndim == 1 else (0, 15 if one.shape[-1] == 1 else 255)
        self.observation_spaces = {agent: spaces.Box(low, high, one.shape, one.dtype) for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(self._batch.action_count) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        self._batch.reset(seed)
        self.agents = list(self.possible_agents)
        return self._observations(), self._infos()

    def step(
        self, actions: dict[str, int]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent that is left out takes action 0, which does nothing."""
        if unknown := actions.keys() - self.possible_agents:
            raise errors.BadInputError(f"there is no agent {unknown.pop()!r}; use one of {self.possible_agents}")
        _, rewards, done = self._batch.step(np.array([[actions.get(agent, 0) for agent in self.possible_agents]]))
        agents = self.agents
        if done[0]:
            self.agents = []
        # The time limit is a rule of the game, with its own outcome, so nothing is ever truncated.
        terminated, truncated = dict.fromkeys(agents, bool(done[0])), dict.fromkeys(agents, False)
        return (
            self._observations(),
            dict(zip(agents, rewards[0].tolist(), strict=True)),
            terminated,
            truncated,
            self._infos(),
        )

    def render(self) -> None:
        """It draws nothing."""

    def _observations(self) -> Observations:
        return dict(zip(self.possible_agents, self._batch.observations[0].copy(), strict=True))

    def _infos(self) -> Infos:
        ending = {"result": self._batch.result(0)} if self._batch.done[0] else {}
        return {
            agent: {"role": "imposter" if is_imposter else "crew", **ending}
            for agent, is_imposter in zip(self.possible_agents, self._batch.imposter[0], strict=True)
        }
