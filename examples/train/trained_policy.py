"""Plays the model that train.py left: crewpilot play ws://HOST:PORT/player --policy trained_policy.py"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from walker import REPEAT, buttons_for

import crewpilot

WEIGHTS = np.load(Path(__file__).with_name("weights.npy"))


class Trained(crewpilot.AgentPolicy):
    repeat = REPEAT
    auto_vote = True

    def act(self, observation: NDArray[np.float32]) -> int:
        return int(buttons_for(observation, WEIGHTS))
