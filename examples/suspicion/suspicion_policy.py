"""Votes by the model that fit.py left: crewpilot compare suspicion_policy.py default --game crewrift"""

import json
import math
from pathlib import Path

import crewpilot

MODEL = json.loads(Path(__file__).with_name("suspicion.json").read_text())


class Fitted(crewpilot.DefaultPolicy):
    def vote(self, now: crewpilot.Now) -> crewpilot.Ballot:
        usual = super().vote(now)
        if now.role != "crew" or not usual.final:
            return usual
        odds = {seat.name: MODEL["bias"] for seat in now.seen.seats if seat.alive and seat.name != now.me}
        for item in now.evidence:
            if item.who in odds:
                odds[item.who] += MODEL["weights"].get(item.kind, 0) * item.weight
        chances = {name: round(1 / (1 + math.exp(-value)), 2) for name, value in odds.items()}
        suspect = max(chances, key=lambda name: chances[name])
        seat = now.seat_of(suspect) if chances[suspect] > 0.6 else crewpilot.SKIP
        return crewpilot.Ballot(seat, True, usual.say, reason="the fitted model says so", scores=chances)
