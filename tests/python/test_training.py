"""The environments, and models that they trained in a seat."""

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test
from support import GAMES, MEETING, SHORT, lines_of, play_live, policy, run

import crewpilot

KINDS = [(game, seen, actions) for game in GAMES for seen in ("features", "pixels") for actions in ("buttons", "goals")]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("game", "observation", "actions"), KINDS)
def test_passes_pettingzoos_tests_and_keeps_to_its_spaces(game, observation, actions):
    def make():
        return crewpilot.parallel_env(
            game=game, config=MEETING, observation=observation, actions=actions, policies={1: "default"}
        )

    parallel_api_test(make(), num_cycles=700)
    parallel_seed_test(make, num_cycles=50)
    env = make()
    env.reset(seed=3)
    assert env.agents == ["player_0", "player_2", "player_3", "player_4"]
    while env.agents:
        observations, *_, infos = env.step({agent: env.action_space(agent).sample() for agent in env.agents})
        assert all(env.observation_space(agent).contains(seen) for agent, seen in observations.items())
    assert infos["player_0"]["result"]["seed"] == 3
    with pytest.raises(crewpilot.BadInputError, match="call reset"):
        env.step({})


@pytest.mark.parametrize("game", GAMES)
def test_the_default_goal_plays_self_plays_games_for_the_games_points(game):
    options = {"game": game, "config": {**SHORT, "maxTicks": 600, "killCooldownTicks": 100}, "latency": 1}
    crewpilot.selfplay(games=4, seed=7, results="games.jsonl", **options)
    env = crewpilot.BatchEnv(2, jobs=2, actions="goals", repeat=3, **options)
    observations = env.reset(7)
    actions = np.full((2, 5), crewpilot.goal_names(game).index("default"))
    results, earned, paid = {}, np.zeros((2, 5)), {}
    while not results.keys() >= {7, 8, 9, 10}:
        assert env.step(actions)[0] is observations
        earned += env.rewards
        for index in np.flatnonzero(env.done):
            result = env.result(index)
            results[result["seed"]], paid[result["seed"]] = result, earned[index].tolist()
            earned[index] = 0
    for line in lines_of("games.jsonl"):
        seats = line["results"]
        assert (results[line["seed"]]["results"], results[line["seed"]]["ticks"]) == (seats, line["ticks"])
        assert (
            paid[line["seed"]] == (np.transpose([seats["tasks"], seats["kills"], seats["win"]]) @ [1, 10, 100]).tolist()
        )


def test_goals_do_tasks_call_meetings_vote_and_kill():
    goals, names = crewpilot.goal_names("crewrift"), crewpilot.feature_names("crewrift")
    slots = [{"role": "imposter"}] + [{"role": "crew"}] * 4
    config = {**SHORT, "maxTicks": 900, "killCooldownTicks": 5, "slots": slots, "imposterCount": 1}
    env = crewpilot.BatchEnv(1, game="crewrift", config=config, actions="goals", restarts=False)
    seen = env.reset(1)[0]
    assert env.imposter[0].tolist() == [True, False, False, False, False]
    for _ in range(400):
        env.step([[goals.index(name) for name in ("blue", "task0", "wait", "task0", "task1")]])
    assert seen[1, names.index("alive")] == 0
    while not env.done[0]:
        env.step([[goals.index("red" if seen[0, names.index("voting")] else "button")] * 5])
    result = env.result(0)
    assert min(result["results"]["tasks"][3:]) > 0
    assert (result["events"]["kills"], result["events"]["imposters_ejected"]) == (1, 1)


@pytest.mark.parametrize(("game", "observation", "actions"), KINDS)
def test_a_model_in_a_seat_is_shown_what_training_showed_it(game, observation, actions):
    agent = {"observation": observation, "actions": actions, "repeat": 3, "auto_vote": observation == "features"}
    choices = np.random.default_rng(1).integers(0, 29 if actions == "goals" else 128, 400).repeat(4)
    seated = []

    def act(self, seen):
        seated.append(seen)
        return choices[len(seated) - 1]

    model = type("Model", (crewpilot.AgentPolicy,), {**agent, "act": act})
    crewpilot.selfplay(seats={0: model}, game=game, config=MEETING, seed=4)
    env = crewpilot.BatchEnv(1, game=game, config=MEETING, policies=dict.fromkeys(range(1, 5), "default"), **agent)
    env.reset(4)
    trained = []
    while not env.done[0]:
        trained.append(env.observations[0, 0].copy())
        env.step([[choices[len(trained) - 1]]])
    assert len(trained) >= 30
    np.testing.assert_array_equal(seated, trained)


def test_a_policys_features_are_the_environments():
    rows = []

    class Watcher(crewpilot.DefaultPolicy):
        def decide(self, now):
            rows.append(now.features)
            return crewpilot.Intent()

    crewpilot.selfplay("idle", seats={0: Watcher}, game="crewrift", config=SHORT, seed=2)
    env = crewpilot.BatchEnv(
        1, game="crewrift", config=SHORT, actions="goals", policies=dict.fromkeys(range(1, 5), "idle")
    )
    env.reset(2)
    assert rows[0].shape == (len(crewpilot.feature_names()),)
    for row in rows[:50]:
        np.testing.assert_array_equal(row, env.observations[0, 0])
        env.step([[0]])


def test_crewrifts_pixels_are_what_the_viewer_draws():
    pictures = []

    class Model(crewpilot.AgentPolicy):
        observation, actions = "pixels", "goals"

        def act(self, seen):
            pictures.append(seen)
            return crewpilot.goal_names().index("button" if len(pictures) > 60 else "default")

    crewpilot.selfplay(seats={0: Model}, game="crewrift", config=SHORT, record="logs")
    log = next(crewpilot.read_logs("logs"))
    start = next(event["frame"] for event in log.events if event["kind"] == "start")
    for frame in range(0, len(pictures), 37):
        np.testing.assert_array_equal(pictures[frame], log.picture(start + frame))


def test_a_model_that_fails_live_gives_way_to_the_default():
    policy("def act(self, seen): return 999", base="crewpilot.AgentPolicy")
    assert play_live("mine.py", SHORT, "--lockstep").stderr.count("warning: mine.py raised ValueError") == 1
    assert run("replay", "logs", "--policy", "default").stdout.count("answers are the same") == 5


def test_a_python_policy_fills_a_seat_and_its_exception_ends_the_games():
    policy("def decide(self, now): return crewpilot.Intent() if now.tick < 100 else 1 / 0")
    env = crewpilot.BatchEnv(2, jobs=2, config=SHORT, policies={0: "mine.py"}, repeat=200)
    env.reset()
    with pytest.raises(crewpilot.PolicyError, match="ZeroDivisionError"):
        env.step(np.zeros((2, 4), int))
    with pytest.raises(crewpilot.BadInputError, match="call reset"):
        env.step(np.zeros((2, 4), int))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "persephone"}, "no training environment"),
        ({"observation": "sound"}, "no 'sound'"),
        ({"repeat": 0}, "repeat"),
        ({"policies": {8: "default"}}, "no seat 8"),
        ({"policies": {0: "bot {url}"}}, "has a command"),
        ({"policies": dict.fromkeys(range(8), "idle")}, "every seat is filled"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(crewpilot.BadInputError, match=cause):
        crewpilot.parallel_env(**options)


@pytest.mark.parametrize("actions", [[[0] * 4], [[0.5] * 5], [[128] * 5], [[-1] * 5]])
def test_bad_actions_are_refused_and_the_game_goes_on(actions):
    env = crewpilot.BatchEnv(1, config=SHORT)
    env.reset()
    with pytest.raises(crewpilot.BadInputError, match="action"):
        env.step(actions)
    assert not env.step([[0] * 5])[2].any()
