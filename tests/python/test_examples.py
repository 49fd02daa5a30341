"""Each example, run as its own docstring says, but smaller."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest
from mock_model import MockModel
from support import SHORT, SOURCE, game_data, lines_of, play_live, run, server

import crewpilot

PYTHON = [sys.executable]
BLOODY = {"killCooldownTicks": 200}


@pytest.fixture(autouse=True)
def _copy_of_the_examples(_own_folder):
    shutil.copytree(SOURCE / "examples", ".", dirs_exist_ok=True)


def reasons():
    return {decision["reason"] for log in crewpilot.read_logs("logs") for decision in log.decisions}


def test_the_readmes_policy_plays_live_and_is_ranked():
    assert f"```python\n{Path('vote.py').read_text()}```" in (SOURCE / "README.md").read_text()
    play_live("vote.py", SHORT, "--lockstep")
    assert lines_of("served.jsonl")[0]["outcome"] == "crew"
    flags = [
        "--game",
        "crewrift",
        "--config",
        BLOODY,
        "--games",
        3,
        "--filler",
        "vote.py",
        "--record",
        "logs",
        "--json",
    ]
    ranked = json.loads(run("league", "mine=vote.py", "old=baseline", *flags).stdout)
    assert {"mine", "old"} <= {entrant["name"] for entrant in ranked["entrants"]}
    assert "more likely than not" in reasons()


@pytest.mark.parametrize("source", ["selfplay", "replays"])
def test_fits_a_suspicion_model_and_plays_with_it(source):
    if source == "selfplay":
        crewpilot.selfplay(game="crewrift", config=BLOODY, games=3, record="games")
    else:
        crewpilot.import_replays(
            game_data("crewrift/replays/prime-mixed.bitreplay"), map=game_data("crewrift/data"), record="games"
        )
    run("suspicion/fit.py", "games", program=PYTHON)
    assert any(json.loads(Path("suspicion/suspicion.json").read_text())["weights"].values())
    crewpilot.selfplay("suspicion/suspicion_policy.py", game="crewrift", config=BLOODY, record="logs")
    assert "the fitted model says so" in reasons()


def test_tunes_settings():
    Path("tuned.json").write_text(run("tune.py", 2, 2, program=PYTHON).stdout)
    tuned = json.loads(Path("tuned.json").read_text())
    assert len(tuned) == 2
    assert tuned.items() <= json.loads(run("policy", "tuned.json").stdout).items()


def test_trains_a_model_and_plays_it_live():
    assert re.search(r"^trained: [\d.]+ tasks", run("train/train.py", 0, program=PYTHON).stdout, re.MULTILINE)
    assert "Traceback" not in play_live("train/trained_policy.py", SHORT, "--lockstep").stderr
    assert "a model chose them" in reasons()


def test_asks_a_language_model(monkeypatch):
    with MockModel(lambda told: '{"vote": "skip", "say": "no idea"}') as mock:
        monkeypatch.setenv("MODEL_URL", mock.url)
        monkeypatch.setenv("MODEL_NAME", "mock")
        run("selfplay", "--game", "crewrift", "--config", BLOODY, "--policy", "language_model.py", "--record", "logs")
    assert "the language model proposed it" in reasons()


def test_the_league_images_policy_plays_as_a_hosted_seat(monkeypatch):
    """It needs no container engine: it takes the Dockerfile's policy and variable, and runs the image's command."""
    recipe = Path("league/Dockerfile").read_text()
    assert all((SOURCE / script).is_file() for script in re.findall(r"/source/(scripts/[\w-]+)", recipe))
    variable = re.search(r"^ENV (\w+)=/policy/\$POLICY$", recipe, re.MULTILINE)[1]
    monkeypatch.setenv(variable, str(Path(re.search(r"^ARG POLICY=(.+)$", recipe, re.MULTILINE)[1]).resolve()))
    monkeypatch.setenv("COWORLD_PLAYER_ARTIFACT_UPLOAD_URL", Path("artifact.zip").resolve().as_uri())
    with server({**SHORT, "minPlayers": 1, "imposterCount": 0}, "--lockstep") as url:
        monkeypatch.setenv("COWORLD_PLAYER_WS_URL", url)
        run()
    assert [Path(log.info["policy"]).name for log in crewpilot.read_logs("artifact.zip")] == ["vote.py"]
