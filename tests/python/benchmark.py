"""Prints the speeds that docs/python.md and docs/training.md give: python tests/python/benchmark.py"""

import resource
import tempfile
import time
from pathlib import Path

import numpy as np

import crewpilot

GAMES = ("crewrift", "among-them")
PASSES = """
import crewpilot
class Passes(crewpilot.DefaultPolicy):
    def decide(self, now): return super().decide(now)
    def vote(self, now): return super().vote(now)
"""


def cpu_seconds():
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def self_play_seconds(policy, game):
    began = cpu_seconds()
    crewpilot.selfplay(policy, game=game, games=10, jobs=2)
    return cpu_seconds() - began


def steps_a_second(game, observation, actions):
    """Each agent holds a random action for a third of a second: any that keeps it moving and calls no meeting."""
    env = crewpilot.BatchEnv(8, game=game, observation=observation, actions=actions, config={"maxTicks": 2000})
    choices = np.random.default_rng(1).choice(
        range(5, 13) if actions == "goals" else [1, 2, 4, 8, 5, 6, 9, 10], (500, 8, 8)
    )
    env.reset(1)
    began = cpu_seconds()
    for choice in choices.repeat(8, axis=0):
        env.step(choice)
    return 8 * choices.size / (cpu_seconds() - began)


with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "passes.py")
    path.write_text(PASSES)
    for game in GAMES:
        ratio = self_play_seconds(path, game) / self_play_seconds("default", game)
        print(f"{game}: calling the default takes {ratio:.2f} of its CPU", flush=True)
for game in GAMES:
    for observation in ("features", "pixels"):
        for actions in ("buttons", "goals"):
            speed = steps_a_second(game, observation, actions)
            print(f"{game}, {observation}, {actions}: {speed:,.0f} agent steps a CPU second", flush=True)
