"""The class that a policy inherits, and what its methods are given."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from crewpilot import _core
from crewpilot._core import Ballot, Intent
from crewpilot.slow_calls import SlowCall, SlowCalls
from crewpilot.views import Beliefs, Evidence, Map, Observation, Position

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Now:
    """One tick, as the bot knows it.

    It lasts for one call of `decide` or `vote`, and raises RuntimeError after that. All that it returns is a
    copy that may be kept. Each read makes a new copy, so put `now.beliefs` in a variable before a loop.
    """

    __slots__ = ("_calls", "_frame", "game")

    def __init__(self, frame: _core.Frame, calls: SlowCalls, game: str) -> None:
        self._frame = frame
        self._calls = calls
        self.game = game
        """"among-them" or "crewrift"."""

    @property
    def tick(self) -> int:
        """How many frames the bot has been sent."""
        return self._frame.tick()

    @property
    def me(self) -> str | None:
        """The bot's own colour, once a frame has shown it."""
        return self._frame.me()

    @property
    def role(self) -> str:
        """Either "crew" or "imposter"."""
        return self._frame.role()

    @property
    def alive(self) -> bool:
        """A ghost still walks, through walls, and does its tasks."""
        return self._frame.alive()

    @property
    def position(self) -> Position | None:
        """Where the bot is. It is None only in a meeting."""
        return self._frame.position()

    @property
    def progress(self) -> str:
        """How the last goal is going: planning, moving, at_vent, recovering, arrived, no_route or gave_up."""
        return self._frame.progress()

    @property
    def seen(self) -> Observation:
        """What this frame shows."""
        return self._frame.seen()

    @property
    def beliefs(self) -> Beliefs:
        """What the bot remembers and has deduced."""
        return self._frame.beliefs()

    @property
    def evidence(self) -> list[Evidence]:
        """The reasons behind `beliefs.guilt`, oldest first. It is slow beside the rest, so read it seldom."""
        return self._frame.evidence()

    @property
    def map(self) -> Map:
        """The ship."""
        return self._frame.map()

    @property
    def settings(self) -> dict[str, Any]:
        """The policy's settings, as `crewpilot policy` prints them."""
        settings: dict[str, Any] = json.loads(self._frame.settings())
        return settings

    @property
    def features(self) -> NDArray[np.float32]:
        """The row that a training environment would give for this frame."""
        import numpy as np

        return np.frombuffer(self._frame.features(), np.float32)

    def distance(self, to: int | Position, start: Position | None = None) -> int | None:
        """The walk in pixels to a station or a position, from `start` or the bot. None if there is no way.

        Players move on both axes at once, so a diagonal step counts as one, and distance is proportional to time.
        """
        return self._frame.distance(to, start)

    def room_at(self, position: Position) -> str:
        """The name of the room at or nearest to a position."""
        return self._frame.room_at(position)

    def seat_of(self, name: str) -> int:
        """That player's seat in this meeting, for a `Ballot`."""
        names = [seat.name for seat in self.seen.seats]
        if name not in names:
            raise ValueError(f"{name!r} has no seat; this screen has {names}")
        return names.index(name)

    def random(self) -> float:
        """From 0 up to 1, out of the bot's seed. With any other randomness, games cannot be replayed."""
        return (self._frame.random_bits() >> 11) / (1 << 53)

    def work(self, station: int) -> Intent:
        """Goes to a station and does its task; or, as an imposter, pretends to."""
        return self._frame.work(station)

    def follow(self, name: str) -> Intent | None:
        """Keeps near a player. None if they are dead, or the bot does not know where they are."""
        return self._frame.follow(name)

    def kill(self, name: str) -> Intent | None:
        """Chases a player, and kills once it can, whoever is watching. None as for `follow`."""
        return self._frame.kill(name)

    def report(self) -> Intent | None:
        """Reports the nearest body. None if the bot knows of none."""
        return self._frame.report()

    def call_meeting(self) -> Intent | None:
        """Goes to the button and presses it. None if the bot does not know where it is."""
        return self._frame.call_meeting()

    def ask(self, function: Callable[..., object], /, *arguments: object, timeout: float = 30) -> SlowCall:
        """Starts `function(*arguments)` on another thread, and returns at once.

        Keep the result, and look at its `done` on later ticks. The function must return what JSON can hold, as
        the log keeps it. Give it copies, such as `now.beliefs`, and never `now`. `timeout` is in seconds.
        """
        return self._calls.start(self.tick, function, arguments, timeout)


class DefaultPolicy:
    """crewpilot's own strategy. Override `decide`, `vote` or both.

    Each seat has a new instance for each game, made with no arguments. Load a model at the top of the file,
    so that it is loaded once.
    """

    @classmethod
    def prepare(cls) -> None:
        """Called once, before any game, and not for `replay`. Connect here to what slow calls need."""

    def decide(self, now: Now) -> Intent:
        """Where to go. It is called on each frame of play on which the bot knows its position."""
        return now._frame.usual_intent()

    def vote(self, now: Now) -> Ballot:
        """What to vote and say. It is called on each frame of a meeting, while the bot is alive."""
        return now._frame.usual_ballot()
