"""Teaches a crewmate to walk to its tasks and do them, with CMA-ES.

python train.py SECONDS     # leaves weights.npy beside this file
"""

import sys
import time
from pathlib import Path

import cma
import numpy as np
from numpy.typing import NDArray
from walker import REPEAT, SHAPE, buttons_for

import crewpilot

MODELS = 24
TICKS = 800
# Four crew, with no imposter and no button, so that nothing interrupts them.
CONFIG = {"minPlayers": 4, "imposterCount": 0, "buttonCalls": 0, "slots": [], "startWaitTicks": 1, "roleRevealTicks": 1}
DISTANCE, PROGRESS = map(crewpilot.feature_names().index, ("task0.distance", "progress"))
env = crewpilot.BatchEnv(MODELS, game="crewrift", config=CONFIG, repeat=REPEAT)


def play(models: NDArray[np.float64], seed: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each model has every seat of one game. It returns their tasks for each player, and a hint for those with none."""
    observations, tasks, hint = env.reset(seed), np.zeros(MODELS), np.zeros(MODELS)
    for _ in range(TICKS // REPEAT):
        observations, rewards, _ = env.step(buttons_for(observations, models.reshape(-1, *SHAPE)))
        tasks += (rewards > 0).mean(axis=1)  # The fine for standing idle is left out.
        hint += (observations[..., PROGRESS] - observations[..., DISTANCE]).mean(axis=1) * REPEAT / TICKS
    return tasks, hint


search = cma.CMAEvolutionStrategy(np.zeros(SHAPE).ravel(), 2, {"popsize": MODELS, "seed": 1, "verbose": -9})
untrained = np.array(search.ask())
while time.process_time() < float(sys.argv[1]) or search.countiter == 0:
    models = search.ask()
    tasks, hint = play(np.array(models), seed=MODELS * search.countiter)
    search.tell(models, -(tasks + hint))
np.save(Path(__file__).with_name("weights.npy"), search.mean.reshape(SHAPE))

for name, tried in (("untrained", untrained), ("trained", np.tile(search.mean, (MODELS, 1)))):
    print(f"{name}: {play(tried, seed=10**9)[0].mean():.2f} tasks a player in {TICKS} ticks")
