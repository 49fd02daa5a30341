"""Reads the logs that --record writes."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from crewpilot import _core, errors
from crewpilot._arguments import Path

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Log:
    """One bot's game. `len(log)` is its number of frames, and `log[n]` is that frame's state.

    A frame's state is the dict that `crewpilot export --format jsonl` prints. It leaves out what is empty.
    """

    def __init__(self, path: Path) -> None:
        self.path = os.fspath(path)
        self._file = _core.LogFile(os.fsencode(path))
        self.info: dict[str, Any] = self._file.info()
        """Its game, build, name, seed, policy, settings, server, match and started_ms."""
        self._warned = ""
        self._warn_of_damage()

    def __len__(self) -> int:
        return self._file.frames()

    def __getitem__(self, frame: int) -> dict[str, Any]:
        state: dict[str, Any] = json.loads(self._file.tick(range(len(self))[frame]))
        return state

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """Every frame that is not damaged."""
        for frame in range(len(self)):
            try:
                yield self[frame]
            except errors.BadInputError:
                self._warn_of_damage()

    def __repr__(self) -> str:
        return f"Log({self.path!r})"

    @cached_property
    def events(self) -> list[dict[str, Any]]:
        """What happened, each with its frame, kind, who, whom, at, text and truth."""
        events = self._file.events()
        self._warn_of_damage()
        return events

    @cached_property
    def decisions(self) -> list[dict[str, Any]]:
        """What the bot chose, each with its frame, stage, reason, scores, at and goal."""
        decisions = self._file.decisions()
        self._warn_of_damage()
        return decisions

    def arrays(self) -> dict[str, NDArray[Any]]:
        """A row for each frame: frame, position (NaN if unknown), buttons, acted, alive, ms and think_us."""
        import numpy as np

        rows = np.frombuffer(self._file.columns(), np.float64).reshape(-1, 8)
        self._warn_of_damage()
        return {
            "frame": rows[:, 0].astype(np.int64),
            "position": rows[:, 1:3].copy(),
            "buttons": rows[:, 3].astype(np.uint8),
            "acted": rows[:, 4].astype(bool),
            "alive": rows[:, 5].astype(bool),
            "ms": rows[:, 6].astype(np.int64),
            "think_us": rows[:, 7].astype(np.int64),
        }

    def picture(self, frame: int) -> NDArray[np.uint8]:
        """The bot's screen on that frame, by row, column and red, green or blue."""
        import numpy as np

        pixels, height, width = self._file.picture(range(len(self))[frame])
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 3)

    def _warn_of_damage(self) -> None:
        if not self._warned and (damage := self._file.damage()):
            self._warned = damage
            errors.warn(damage)


def read_log(path: Path) -> Log:
    """Opens one log. A damaged one gives what it can, with a warning. No code that it names is run."""
    return Log(path)


def read_logs(path: Path) -> Iterator[Log]:
    """Opens each log of a folder or a zip in turn, in the order of their names."""
    return (Log(os.fsdecode(file)) for file in _core.log_files(os.fsencode(path)))
