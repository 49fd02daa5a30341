"""Calls that outlast a frame: live, in self-play and in a replay."""

import json
import os

import pytest
from support import MEETING, MEETS, lines_of, play_live, policy, run

import crewpilot

ASKS = """
    call = None
    def vote(self, now):
        self.call = self.call or now.ask(think, now.me, timeout=TIMEOUT)
        if not self.call.done:
            return crewpilot.Ballot(reason="thinking")
        line = self.call.error or self.call.answer["line"]
        return crewpilot.Ballot(final=len(now.beliefs.meeting.chat) > 2, say=line)
"""


def asking(body, timeout=30):
    top = f"import os, time\nTIMEOUT = {timeout}\ndef think(me):\n    open('called', 'w').close()\n    {body}"
    return policy(MEETS, ASKS, top=top)


def events(kind):
    return [event for log in crewpilot.read_logs("logs") for event in log.events if event["kind"] == kind]


def assert_replays_with_no_call():
    os.remove("called")
    assert run("replay", "logs", "--policy", "mine.py").stdout.count("answers are the same") == 5
    assert not os.path.exists("called")


def test_self_play_waits_and_the_log_keeps_the_answer():
    asking("time.sleep(0.2); return {'line': f'{me} {time.time()}'}")
    crewpilot.selfplay("mine.py", game="crewrift", config=MEETING, record="logs")
    answers = [json.loads(event["text"]) for event in events("answer")]
    assert [answer["waited"] for answer in answers] == [1] * 5
    assert [answer["answer"]["line"] for answer in answers] == [event["text"] for event in events("said")]
    assert_replays_with_no_call()

    log, frame = next(crewpilot.read_logs("logs")).path, events("answer")[0]["frame"]
    run("replay", log, "--policy", "mine.py", "--from", frame, "--to", frame + 1, "--cut", "cut.sqlite")
    assert "answers are the same" in run("replay", "cut.sqlite", "--policy", "mine.py").stdout


def test_live_the_frames_go_on_until_the_answer_comes():
    asking("time.sleep(0.5); return {'line': str(time.time())}")
    play_live("mine.py", {**MEETING, "voteTimerTicks": 2000}, "--fps", 100)
    waits = [json.loads(event["text"])["waited"] for event in events("answer")]
    assert len(waits) == 5
    # If it had said that it was ready, the server would have run through the meeting.
    assert all(5 < waited < 200 for waited in waits)
    assert len(events("said")) == 5
    assert_replays_with_no_call()


@pytest.mark.parametrize("body", ["time.sleep(1000)", "while True: pass"])
def test_live_a_call_that_never_ends_costs_no_vote(body):
    # In lock-step, a seat that waited for its call would hold up the game for ever.
    play_live(asking(body, timeout=1000), MEETING, "--lockstep", "--patience", 500)
    results = lines_of("served.jsonl")[0]["results"]
    assert (results["vote_skip"], results["vote_timeout"]) == ([1] * 5, [0] * 5)


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("time.sleep(5)", "no answer in 0.5 s"),
        ("raise OSError('bad ' + os.environ['MY_TOKEN'])", "OSError: bad ***"),
        ("return {1, 2}", "TypeError: Object of type set is not JSON serializable"),
        ("return 'x' * 100_000", "ValueError: the answer is more than 65536 characters of JSON"),
    ],
)
def test_a_call_that_fails_has_an_error_and_no_secret(body, error, monkeypatch):
    monkeypatch.setenv("MY_TOKEN", "0123456789abc")
    crewpilot.selfplay(asking(body, timeout=0.5), game="crewrift", config=MEETING, record="logs")
    assert {json.loads(event["text"])["error"] for event in events("answer")} == {error}
    assert_replays_with_no_call()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (
            "self.call = self.call or now.ask(lambda: 1 / 0); self.call.done and self.call.answer",
            "(?s)<lambda>.*SlowCallError",
        ),
        ("now.ask(int).answer", "has not ended"),
        ("[now.ask(int) for _ in range(9)]", "8 slow calls are under way"),
        ("now.ask(int())", "takes a function"),
    ],
)
def test_misuse_stops_self_play(line, cause):
    policy(f"call = None\ndef decide(self, now):\n    {line}\n    return crewpilot.Intent()")
    with pytest.raises(crewpilot.PolicyError, match=cause):
        crewpilot.selfplay("mine.py", config=MEETING)
