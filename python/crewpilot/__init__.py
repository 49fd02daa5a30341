"""Your own strategy in Python, on crewpilot's perception, navigation and arena.

Subclass `DefaultPolicy` in a file, and name that file wherever a policy is taken::

    import crewpilot

    class Mine(crewpilot.DefaultPolicy):
        def vote(self, now):
            ballot = super().vote(now)
            ballot.say = "hello"
            return ballot

`selfplay`, `league` and `compare` measure it, `read_log` looks into its games, and `parallel_env` and
`BatchEnv` train a model.
"""

from crewpilot import _core
from crewpilot._core import SKIP, Ballot, Intent
from crewpilot.agent import AgentPolicy, Buttons, feature_names, goal_names
from crewpilot.chat import Claim, read_chat
from crewpilot.commands import compare, import_replays, league, report, selfplay
from crewpilot.errors import BadInputError, Error, PolicyError, SlowCallError
from crewpilot.logs import Log, read_log, read_logs
from crewpilot.policy import DefaultPolicy, Now
from crewpilot.slow_calls import SlowCall
from crewpilot.training import BatchEnv, parallel_env

__version__: str = _core.build_name()

__all__ = [
    "SKIP",
    "AgentPolicy",
    "BadInputError",
    "Ballot",
    "BatchEnv",
    "Buttons",
    "Claim",
    "DefaultPolicy",
    "Error",
    "Intent",
    "Log",
    "Now",
    "PolicyError",
    "SlowCall",
    "SlowCallError",
    "compare",
    "feature_names",
    "goal_names",
    "import_replays",
    "league",
    "parallel_env",
    "read_chat",
    "read_log",
    "read_logs",
    "report",
    "selfplay",
]
