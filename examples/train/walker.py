"""A linear model that walks and works by pressing buttons. train.py fits it, and trained_policy.py plays it."""

import numpy as np
from numpy.typing import NDArray

import crewpilot
from crewpilot import Buttons

REPEAT = 2
INPUTS = [crewpilot.feature_names().index(name) for name in ("playing", "way.x", "way.y", "vx", "vy", "on_station")]
SHAPE = (len(INPUTS), 3)  # To a push across, a push down, and A.


def buttons_for(features: NDArray[np.float32], weights: NDArray[np.float64]) -> NDArray[np.int64]:
    """It takes one row and one model, or each game's rows and a model for each game."""
    across, down, work = np.moveaxis(features[..., INPUTS] @ weights, -1, 0)
    held = [across < -1, across > 1, down < -1, down > 1, work > 0]
    masks: NDArray[np.int64] = np.stack(held, -1) @ [Buttons.LEFT, Buttons.RIGHT, Buttons.UP, Buttons.DOWN, Buttons.A]
    return masks
