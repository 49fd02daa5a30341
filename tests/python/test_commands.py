"""The command line, the functions and the log reader."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from support import COMMAND, SHORT, SOURCE, game_data, lines_of, policy, run, write

import crewpilot


def test_each_function_returns_what_its_command_prints():
    flags = ["--game", "crewrift", "--config", SHORT, "--games", 2, "--seed", 5, "--latency", 1, "--json"]
    options = {"game": "crewrift", "config": SHORT, "games": 2, "seed": 5, "latency": 1}
    played = crewpilot.selfplay(teams={"crew": "baseline"}, seats={1: "idle"}, results=Path("games.jsonl"), **options)
    assert played == json.loads(run("selfplay", "--crew", "baseline", "--seat", "1=idle", *flags).stdout)
    assert played["setups"][0]["games"] == 2
    assert crewpilot.report("games.jsonl", html="page.html") == json.loads(
        run("report", "games.jsonl", "--json").stdout
    )
    assert "<html" in Path("page.html").read_text()
    crewpilot.report("games.jsonl", database=Path("games.db"))
    assert sqlite3.connect("games.db").execute("SELECT count(*) FROM games").fetchone() == (2,)
    ranked = crewpilot.league({"a": {"listen_ticks": np.int64(9)}, "b": "idle"}, **options)
    assert ranked == json.loads(run("league", 'a={"listen_ticks": 9}', "b=idle", *flags).stdout)
    compared = crewpilot.compare("default", "idle", role="crew", **options)
    assert compared == json.loads(run("compare", "default", "idle", "--role", "crew", *flags).stdout)


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: crewpilot.selfplay(games=0), crewpilot.BadInputError, "games: 0 is not a whole number"),
        (lambda: crewpilot.selfplay(seed=1.5), crewpilot.BadInputError, "seed: 1.5"),
        (lambda: crewpilot.selfplay(drop=float("nan")), crewpilot.BadInputError, "drop: nan"),
        (lambda: crewpilot.selfplay(gmae="crewrift"), TypeError, "no option 'gmae'"),
        (lambda: crewpilot.selfplay(game=3), TypeError, "game cannot be 3"),
        (lambda: crewpilot.selfplay(game="chess"), crewpilot.BadInputError, 'no game "chess"'),
        (lambda: crewpilot.selfplay({"guilt_neded": 5}), crewpilot.BadInputError, 'did you mean "guilt_needed"'),
        (lambda: crewpilot.selfplay(crewpilot.DefaultPolicy()), TypeError, "or a class"),
        (lambda: crewpilot.league({"a=b": "idle", "c": "idle"}), crewpilot.BadInputError, "has = in it"),
        (lambda: crewpilot.report("absent.jsonl"), crewpilot.BadInputError, "absent.jsonl"),
        (lambda: crewpilot.read_log("absent.sqlite"), crewpilot.BadInputError, "absent.sqlite"),
        (lambda: crewpilot.read_chat("red sus", game="persephone"), crewpilot.BadInputError, "no meetings"),
    ],
)
def test_bad_input_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


def test_a_warning_is_one_of_pythons():
    with pytest.warns(RuntimeWarning, match="unknown config field maxTikcs"):
        crewpilot.selfplay(config={**SHORT, "maxTikcs": 1})


def test_reads_chat():
    claims = crewpilot.read_chat("red is clear and pink sus", game="crewrift")
    assert [(c.subject, c.accuses, c.kind) for c in claims] == [("red", False, "vouch"), ("pink", True, "rumour")]
    assert crewpilot.read_chat("saw red kill blue") == [("red", True, "witness", "blue")]


def test_a_log_reads_as_export_prints_it():
    path = SOURCE / "tests/samples/v2-crewrift-log.sqlite"
    log = crewpilot.read_log(path)
    printed = [json.loads(line) for line in run("export", path, "--format", "jsonl").stdout.splitlines()]
    assert list(log) == printed
    assert log[-1] == printed[-1]
    assert log.info["game"] == "crewrift"
    assert [event["kind"] for event in log.events] == [e["kind"] for state in printed for e in state.get("events", [])]
    assert all(decision["stage"] == printed[decision["frame"]]["stage"] for decision in log.decisions)
    arrays = log.arrays()
    assert arrays["buttons"].tolist() == [state["buttons"] for state in printed]
    np.testing.assert_array_equal(arrays["position"], [state.get("position", [np.nan] * 2) for state in printed])
    assert log.picture(-1).shape == (128, 128, 3)
    assert log.picture(-1).any()
    with pytest.raises(IndexError):
        log[len(log)]


def test_imports_a_replay_with_a_log_for_each_seat():
    lines = crewpilot.import_replays(
        game_data("crewrift/replays/prime.bitreplay"), map=game_data("crewrift/data"), record="logs"
    )
    assert len(lines) == 1
    assert sorted(log.info["name"] for log in crewpilot.read_logs("logs")) == sorted(lines[0]["entrants"])


LOOPS = """
    def decide(self, now):
        while os.path.exists("games.jsonl") and os.path.getsize("games.jsonl"):
            open("looping", "w").close()
            sum(range(100_000))
        return super().decide(now)
"""


@pytest.mark.parametrize(("jobs", "as_function"), [(1, True), (2, True), (2, False)])
def test_ctrl_c_stops_even_a_policy_in_a_loop_and_keeps_the_games(jobs, as_function):
    policy(LOOPS, top="import os")
    call = f"crewpilot.selfplay('mine.py', games=1000, jobs={jobs}, config={SHORT}, results='games.jsonl')"
    flags = [
        "--policy=mine.py",
        "--games=1000",
        f"--jobs={jobs}",
        "--config",
        json.dumps(SHORT),
        "--results=games.jsonl",
    ]
    command = (
        [sys.executable, write("main.py", f"import crewpilot\n{call}")]
        if as_function
        else [*COMMAND, "selfplay", *flags]
    )
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            while not os.path.exists("looping") and process.poll() is None:
                time.sleep(0.02)
            os.killpg(process.pid, signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert ("KeyboardInterrupt" if as_function else "run the same command to resume") in errors
    assert lines_of("games.jsonl")
    with pytest.raises(ProcessLookupError):  # No worker is left.
        os.killpg(process.pid, 0)


def test_the_plain_program_says_how_to_get_python():
    done = run("selfplay", "--policy", policy(), code=2, program=[os.environ["CREWPILOT_BINARY"]])
    assert "mine.py: this crewpilot has no Python; run `pip install .`" in done.stderr
