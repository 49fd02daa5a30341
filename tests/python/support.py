"""Runs the command, servers and short games for the tests."""

import contextlib
import json
import os
import re
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "crewpilot"]
GAMES = ["among-them", "crewrift"]
# A game of a few hundred ticks.
SHORT = {"minPlayers": 5, "slots": [], "maxTicks": 300, "startWaitTicks": 2, "roleRevealTicks": 8, "gameOverTicks": 2}
# In this, a policy that starts with MEETS has a meeting at once.
MEETING = {**SHORT, "maxTicks": 120, "voteTimerTicks": 400, "voteResultTicks": 2}
MEETS = """
    def decide(self, now):
        return now.call_meeting() if now.beliefs.round == 0 else crewpilot.Intent()
"""


def write(name, text):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text))
    return name


def policy(*methods, name="mine.py", top="", base="crewpilot.DefaultPolicy"):
    body = "\n".join(textwrap.indent(textwrap.dedent(each), "    ") for each in methods) or "    pass"
    return write(name, f"import crewpilot\n{textwrap.dedent(top)}\nclass Mine({base}):\n{body}\n")


def words(arguments):
    return [json.dumps(each) if isinstance(each, dict) else str(each) for each in arguments]


def run(*arguments, code=0, program=COMMAND):
    done = subprocess.run(
        [*program, *words(arguments)], capture_output=True, text=True, timeout=int(os.environ.get("T", 180))
    )
    assert done.returncode == code, done.stdout + done.stderr
    return done


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


@contextlib.contextmanager
def server(config, *options, game="crewrift"):
    """Serves one game on loopback, and yields its URL. The results go to served.jsonl."""
    arguments = [
        "serve",
        "--port",
        0,
        "--game",
        game,
        "--config",
        {**config, "maxGames": 1},
        "--results",
        "served.jsonl",
    ]
    command, said = [*COMMAND, *words([*arguments, *options])], Path("server.txt")
    with said.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as process:
        try:
            while not (listening := re.search(r"listening on (\S+)\n", said.read_text())):
                assert process.poll() is None, said.read_text()
                time.sleep(0.01)
            yield listening[1]
            assert process.wait(60) == 0
        finally:
            process.kill()


def play_live(policy_file, config, *server_options, game="crewrift"):
    """Every seat of one game, in one process, with logs in logs/."""
    with server(config, *server_options, game=game) as url:
        return run(
            "play", url, "--bots", config["minPlayers"], "--games", 1, "--policy", policy_file, "--record", "logs"
        )


def game_data(path):
    found = Path(os.environ.get("CREWPILOT_GAME_DATA", SOURCE.parent / "shared")) / path
    if not found.exists():
        (pytest.fail if "CI" in os.environ else pytest.skip)(f"there is no {found}; set CREWPILOT_GAME_DATA")
    return found
