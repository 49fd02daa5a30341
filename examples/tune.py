"""Tunes the crew's settings with Optuna, and prints the best as a policy file.

python tune.py TRIALS GAMES > tuned.json
crewpilot compare tuned.json default --game crewrift --seed 1000000     # on deals that it was not tuned to
"""

import json
import sys

import optuna

import crewpilot

trials, games = map(int, sys.argv[1:])


def crew_win_rate(trial: optuna.Trial) -> float:
    settings = {
        "guilt_needed": trial.suggest_int("guilt_needed", 30, 95),
        "listen_ticks": trial.suggest_int("listen_ticks", 24, 240),
    }
    report = crewpilot.selfplay(teams={"crew": settings}, game="crewrift", games=games, seed=1)
    return float(report["setups"][0]["outcomes"]["crew"] / games)


study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
study.optimize(crew_win_rate, n_trials=trials)
print(json.dumps(study.best_params, indent=2))
