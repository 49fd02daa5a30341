"""Policies in Python files, wherever a policy is taken."""

import json
import os
import pickle
from pathlib import Path

import pytest
from support import GAMES, MEETING, MEETS, SHORT, lines_of, play_live, policy, run, write

import crewpilot

PASSES = """
    def decide(self, now):
        return super().decide(now)
    def vote(self, now):
        return super().vote(now)
"""
BREAKS = """
    def decide(self, now):
        super().decide(now)
        return {}["\\x1b[2J" + os.environ["MY_API_KEY"]]
"""


def games_in(path):
    lines = lines_of(path)
    for line in lines:
        del line["setup"], line["seats"]["policy"]
    return lines


@pytest.mark.parametrize("game", GAMES)
def test_a_policy_that_calls_the_default_plays_the_same_games(game):
    options = {"game": game, "games": 2, "jobs": 2, "latency": 1, "config": {"killCooldownTicks": 200}}
    crewpilot.selfplay("default", results="a.jsonl", **options)
    crewpilot.selfplay(policy(PASSES), results="b.jsonl", **options)
    assert games_in("a.jsonl") == games_in("b.jsonl")
    assert sum(line["events"]["reports"] + line["events"]["button_calls"] for line in lines_of("b.jsonl")) > 0


def test_it_gives_every_answer_and_reason_that_the_default_gave():
    for folder, name in (("a", "default"), ("b", policy(PASSES))):
        crewpilot.selfplay(name, game="crewrift", config=SHORT, record=folder)
    assert run("replay", "a", "--policy", "mine.py").stdout.count("answers are the same") == 5
    assert [log.decisions for log in crewpilot.read_logs("a")] == [log.decisions for log in crewpilot.read_logs("b")]


def test_each_job_is_a_process_and_the_file_runs_once():
    policy("def __init__(self): open(f'pids/{os.getpid()}', 'w').close()", PASSES, top="import os\nprint('loaded')")
    os.mkdir("pids")
    done = run(
        "selfplay", "--policy", "mine.py", "--config", SHORT, "--games", 6, "--jobs", 3, "--json", "--record", "logs"
    )
    assert len(os.listdir("pids")) == 3
    assert len(os.listdir("logs")) == 6 * 5
    assert json.loads(done.stdout)["setups"][0]["games"] == 6
    assert done.stderr.count("loaded") == 1


@pytest.mark.parametrize("game", GAMES)
def test_its_ballot_chat_and_reasons_reach_the_game_and_the_log(game):
    class Mine(crewpilot.DefaultPolicy):
        def decide(self, now):
            intent = now.call_meeting() if now.beliefs.round == 0 else crewpilot.Intent(stage="rest")
            intent.reason = f"round {now.beliefs.round}"
            return intent

        def vote(self, now):
            has_heard = len(now.beliefs.meeting.chat) == 5
            return crewpilot.Ballot(now.seat_of("red"), has_heard, "héllo\nall", reason="a hunch", scores={"red": 0.5})

    crewpilot.selfplay(Mine, game=game, config={**MEETING, "maxTicks": 400}, record="logs")
    log = list(crewpilot.read_logs("logs"))[1]
    assert [event["text"].lower() for event in log.events if event["kind"] == "said"] == ["hllo all"]
    assert [event["who"] for event in log.events if event["kind"] == "ejection"] == ["red"]
    choices = [(each["stage"], each["reason"], each["scores"]) for each in log.decisions]
    assert ("button", "round 0", {}) in choices
    assert ("vote", "a hunch", {"red": 0.5}) in choices


@pytest.mark.parametrize("game", GAMES)
def test_a_strategy_of_its_own_does_tasks_kills_and_reports(game):
    class Own(crewpilot.DefaultPolicy):
        def decide(self, now):
            seen = now.seen
            if now.role == "imposter":
                prey = [now.kill(each.name) for each in seen.players]
                return prey[0] if prey else crewpilot.Intent(now.map.button.center)
            if now.alive and (report := now.report()):
                return report
            return now.work(min(seen.tasks, key=now.distance)) if seen.tasks else crewpilot.Intent()

    config = {**SHORT, "minPlayers": 6, "maxTicks": 600, "killCooldownTicks": 100}
    crewpilot.selfplay(Own, game=game, config=config, results="games.jsonl", games=4)
    lines = lines_of("games.jsonl")
    assert sum(sum(line["results"]["tasks"]) for line in lines) > 0
    assert sum(line["events"]["kills"] for line in lines) > 0
    assert sum(line["events"]["reports"] for line in lines) > 0


def test_what_it_reads_is_true_and_may_be_kept_but_now_may_not():
    kept = []

    class Keeper(crewpilot.DefaultPolicy):
        def decide(self, now):
            if now.tick % 100 == 0:
                station = now.map.stations[3]
                walks = now.distance(3), now.distance(station.center), now.distance((-5000, -5000))
                kept.append((now, now.tick, now.position, now.seen, now.beliefs, now.settings, station, walks))
            return super().decide(now)

    crewpilot.selfplay(seats={0: {"policy": Keeper, "listen_ticks": 7}}, game="crewrift", config=SHORT, record="logs")
    log = next(crewpilot.read_logs("logs"))
    assert len(kept) >= 2
    for now, tick, position, seen, beliefs, settings, station, walks in kept:
        state = log[tick - 1]
        truth = {each["who"]: tuple(each["at"]) for each in state["truth"]}
        assert position == truth[state["self"]]
        assert all(truth[figure.name] == figure.position for figure in seen.players)
        assert {name: round(p, 3) for name, p in beliefs.guilt.items() if p} == state.get("suspicions", {})
        assert settings["listen_ticks"] == 7
        straight = max(abs(a - b) for a, b in zip(position, station.center, strict=True))
        assert straight - 20 <= walks[0] <= walks[1] + 4 <= 1.2 * walks[0] + 30
        assert walks[2] is None
        assert pickle.loads(pickle.dumps((seen, beliefs))) == (seen, beliefs)
        for read in (lambda now: now.seen, lambda now: now.work(0), crewpilot.DefaultPolicy().decide):
            with pytest.raises(RuntimeError, match="earlier tick"):
                read(now)


def test_evidence_is_what_the_log_keeps():
    found = {}

    class Accuser(crewpilot.DefaultPolicy):
        def decide(self, now):
            return now.call_meeting() if now.beliefs.round == 0 else crewpilot.Intent()

        def vote(self, now):
            found[now.me, now.tick - 1] = now.evidence
            return crewpilot.Ballot(final=len(now.beliefs.meeting.chat) == 5, say="red sus")

    crewpilot.selfplay(Accuser, game="crewrift", config=MEETING, record="logs")
    logs = {log[-20]["self"]: log for log in crewpilot.read_logs("logs")}
    assert any(item.who == "red" and item.weight > 0 for items in found.values() for item in items)
    for (me, frame), items in found.items():
        logged = [(each["who"], each["kind"], each["text"]) for each in logs[me][frame].get("evidence", [])]
        assert [(item.who, item.kind, item.text) for item in items] == logged


@pytest.mark.parametrize("jobs", [1, 2])
def test_in_self_play_an_exception_stops_the_run_with_its_traceback(jobs, monkeypatch):
    monkeypatch.setenv("MY_API_KEY", "sk-0123456789")
    policy(BREAKS, top="import os")
    errors = run("selfplay", "--policy", "mine.py", "--games", 4, "--jobs", jobs, code=1).stderr
    assert errors.count("Traceback") == 1
    assert 'mine.py", line 7, in decide' in errors
    assert errors.splitlines()[-1].startswith("crewpilot: mine.py raised KeyError")
    assert "sk-0123456789" not in errors
    with pytest.raises(crewpilot.PolicyError, match=r'(?s)KeyError.*mine.py", line 7'):
        crewpilot.selfplay("mine.py", games=4, jobs=jobs)


@pytest.mark.parametrize(
    ("method", "cause"),
    [
        ("def decide(self, now): pass", "must return an Intent, not NoneType"),
        ("def decide(self, now): return now.work(9999)", "no station 9999"),
        ("def decide(self, now): return now.follow('mauve')", 'no player "mauve"'),
        ("def decide(self, now): return crewpilot.Intent((10**9, 0))", "x must be from"),
        ("def decide(self, now): return crewpilot.Intent(act='kill')", "act must be"),
        ("def decide(self, now): return super().vote(now)", "only in vote"),
        ("def decide(self, now): raise SystemExit(0)", "SystemExit"),
        ("def __init__(self, x): pass\ndef decide(self, now): pass", "missing 1 required"),
        (MEETS + "    def vote(self, now): return crewpilot.Ballot(12)", "no seat 12"),
        (MEETS + "    def vote(self, now): return now.work(0)", "only in decide"),
    ],
)
def test_a_wrong_answer_is_an_exception(method, cause):
    with pytest.raises(crewpilot.PolicyError, match=cause):
        crewpilot.selfplay(policy(method), config=MEETING)


def test_a_worker_that_dies_fails_the_run():
    policy("def decide(self, now): os._exit(3)", top="import os")
    with pytest.raises(crewpilot.Error, match=r"worker process died \(exit code 3\)"):
        crewpilot.selfplay("mine.py", games=2, jobs=2)


@pytest.mark.parametrize("game", GAMES)
def test_live_an_exception_is_shown_once_and_the_default_decides(game, monkeypatch):
    monkeypatch.setenv("MY_API_KEY", "sk-0123456789")
    errors = play_live(policy(BREAKS, top="import os"), SHORT, "--lockstep", game=game).stderr
    assert errors.count("Traceback") == 1
    assert "\x1b" not in errors
    assert "sk-0123456789" not in errors
    assert sum(lines_of("served.jsonl")[0]["results"]["tasks"]) > 0
    assert run("replay", "logs", "--policy", "default").stdout.count("answers are the same") == 5


def test_a_log_never_runs_the_code_that_it_names():
    policy(
        "def decide(self, now): return crewpilot.Intent((600, 300 + int(9 * now.random())))",
        top="open('ran', 'w').close()",
    )
    crewpilot.selfplay("mine.py", config=SHORT, record="logs")
    os.remove("ran")
    log = next(crewpilot.read_logs("logs")).path
    assert "give --policy" in run("replay", log, code=2).stderr
    run("replay", log, "--cut", "cut.sqlite", code=2)
    run("export", log, "-o", "story.html")
    assert not os.path.exists("ran")
    assert "answers are the same" in run("replay", log, "--policy", "mine.py").stdout


@pytest.mark.parametrize("changed", ["bot/mine.py", "bot/helper.py", "bot/late.py", "bot/model.txt", "MY_LEVEL", None])
def test_stored_games_go_stale_when_what_the_policy_reads_changes(changed, monkeypatch, recwarn):
    for name in ("bot/helper.py", "bot/late.py", "bot/model.txt", "bot/notes.txt"):
        write(name, "X = 1\n")
    top = "import helper, os\nDATA = 'model.txt', os.environ.get('MY_LEVEL')\ndef later():\n    import late"
    options = {"config": {**SHORT, "maxTicks": 10}, "results": "games.jsonl"}
    crewpilot.selfplay(policy(name="bot/mine.py", top=top), **options)
    if changed == "MY_LEVEL":
        monkeypatch.setenv(changed, "2")
    else:
        with open(changed or "bot/notes.txt", "a") as file:
            file.write("Y = 2\n")
    crewpilot.selfplay("bot/mine.py", **options)
    assert len(lines_of("games.jsonl")) == (2 if changed else 1)
    assert any("kept apart" in str(warning.message) for warning in recwarn) == bool(changed)


def test_entrants_keep_their_own_neighbours_and_settings_name_a_file_beside_them():
    for name in "ab":
        write(f"{name}/helper.py", f"NAME = {name!r}")
        policy(PASSES, name=f"{name}/mine.py", top=f"import helper\nassert helper.NAME == {name!r}")
    write("b/settings.json", '{"policy": "mine.py", "listen_ticks": 5}')
    ranked = crewpilot.league({"a": "a/mine.py", "b": "b/settings.json"}, games=2, config=SHORT)
    assert {"a", "b"} <= {entrant["name"] for entrant in ranked["entrants"]}
    printed = json.loads(run("policy", "b/settings.json").stdout)
    assert (printed["policy"], printed["listen_ticks"], "code" in printed) == ("b/mine.py", 5, False)


def test_it_learns_a_ship():
    crewpilot.selfplay(policy(PASSES), config={**SHORT, "maxTicks": 100}, learn="ship.pack")
    assert os.path.getsize("ship.pack") > 0


GOOD = "import crewpilot\nclass A(crewpilot.DefaultPolicy):\n    '''é'''\n"


@pytest.mark.parametrize(
    "content",
    [
        GOOD.replace("\n", "\r\n").encode("utf-8-sig"),
        (GOOD + "class B(A): pass\nAlias = B\n").encode(),
        (
            GOOD + "import dataclasses\n@dataclasses.dataclass\nclass C:\n    x: 'int'\nassert __name__ != '__main__'"
        ).encode(),
    ],
)
def test_a_file_as_people_write_it_loads(content):
    Path("my policy é.py").write_bytes(content)
    assert crewpilot.selfplay("my policy é.py", config={**SHORT, "maxTicks": 10})["setups"][0]["games"] == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "no policy class"),
        (GOOD.encode("utf-16"), "save it as UTF-8"),
        (b"\nclass (:\n", "mine.py, line 2: SyntaxError"),
        (b"\n\nimport absent\n", "mine.py, line 3: ModuleNotFoundError"),
        ((GOOD + "class B(crewpilot.DefaultPolicy): pass").encode(), r"2 policy classes \(A, B\)"),
        ((GOOD + "crewpilot.selfplay(__file__)").encode(), "__main__"),
    ],
)
def test_a_file_that_cannot_be_a_policy_is_refused(content, cause):
    if content is not None:
        Path("mine.py").write_bytes(content)
    with pytest.raises(crewpilot.BadInputError, match=cause):
        crewpilot.selfplay("mine.py")


def test_it_is_refused_for_a_game_that_it_cannot_play():
    with pytest.raises(crewpilot.BadInputError, match="plays Among Them or Crewrift"):
        crewpilot.selfplay(policy(), game="persephone")
