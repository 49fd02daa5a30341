"""Fits a suspicion model to logs, and leaves it beside this file for suspicion_policy.py.

crewpilot selfplay --game crewrift --games 100 --record logs     # or: crewpilot import *.bitreplay --record logs
python fit.py logs
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import crewpilot

TICKS_TO_LISTEN = 60


def examples(log: crewpilot.Log) -> Iterator[tuple[dict[str, float], bool]]:
    """For each meeting and each other player: the evidence against them by kind, and whether they were guilty."""
    for meeting in (event["frame"] for event in log.events if event["kind"] == "meeting"):
        state = log[min(meeting + TICKS_TO_LISTEN, len(log) - 1)]
        if state.get("role") != "crew" or not state["alive"]:
            continue
        for player in state["truth"]:
            if player["kind"] == "player" and player["who"] != state["self"]:
                row: dict[str, float] = {}
                for item in state.get("evidence", []):
                    if item["who"] == player["who"]:
                        row[item["kind"]] = row.get(item["kind"], 0) + item["weight"]
                yield row, player["role"] == "imposter"


rows, guilty = zip(*(example for log in crewpilot.read_logs(sys.argv[1]) for example in examples(log)), strict=True)
columns = DictVectorizer()
model = LogisticRegression().fit(columns.fit_transform(rows), guilty)
fitted = {"bias": model.intercept_[0], "weights": dict(zip(columns.feature_names_, model.coef_[0], strict=True))}
Path(__file__).with_name("suspicion.json").write_text(json.dumps(fitted, indent=2))
print(f"fitted to {len(rows)} examples")
