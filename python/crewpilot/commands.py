"""The commands as functions. Each returns what its --json prints, and its options are its flags.

They raise `BadInputError` where the command would exit with 2, and `Error` where with 1. Ctrl-C raises
KeyboardInterrupt, and a results file keeps every game that had finished.
"""

import json
import threading
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypedDict, Unpack

from crewpilot import _arguments, _core, errors
from crewpilot._arguments import Config, Path, Policy


class GameOptions(TypedDict, total=False):
    """What is played, and over what kind of link."""

    game: str
    config: Config | None
    map: Path | None
    bot_map: Path | None
    seed: int | None
    bot_seed: int
    latency: int
    jitter: int
    drop: float


class BatchOptions(GameOptions, total=False):
    """Those of `selfplay`, `league` and `compare`."""

    results: Path | None
    jobs: int | None
    patience: int
    real_time: bool


class SeriesOptions(BatchOptions, total=False):
    """Those of `selfplay` and `league`."""

    record: Path | None
    learn: Path | None
    shard: str


# A command may copy this process, which is unsafe while another is playing in it. Each uses every core anyway.
_one_at_a_time = threading.Lock()


def _run(command: Callable[[dict[str, object]], str], options: dict[str, object]) -> dict[str, Any]:
    with _one_at_a_time:
        result: dict[str, Any] = json.loads(command(options))
    return result


def selfplay(
    policy: Policy = "default",
    *,
    games: int = 1,
    teams: Mapping[str, Policy] | None = None,
    seats: Mapping[int, Policy] | None = None,
    **options: Unpack[SeriesOptions],
) -> dict[str, Any]:
    """Plays whole games on every core, and returns their report.

    `teams` gives one team another policy, as in `{"crew": "mine.py"}`, and `seats` does so for single seats.
    """
    checked = _arguments.options(
        options,
        SeriesOptions.__annotations__,
        games=games,
        policy=_arguments.text(policy),
        teams={team: _arguments.text(each) for team, each in (teams or {}).items()},
        seats=[f"{seat}={_arguments.text(each)}" for seat, each in (seats or {}).items()],
    )
    return _run(_core.selfplay, checked)


def league(
    entrants: Mapping[str, Policy],
    *,
    games: int = 100,
    filler: Policy = "default",
    role: str = "both",
    html: Path | None = None,
    **options: Unpack[SeriesOptions],
) -> dict[str, Any]:
    """Ranks named policies, from games in which each has one seat. `"entrants"` lists them, best first."""
    if not isinstance(entrants, Mapping):
        raise TypeError('entrants is a dict of policies by name, such as {"mine": "mine.py", "old": "baseline"}')
    if any("=" in name for name in entrants):
        raise errors.BadInputError("an entrant's name has = in it; choose another")
    checked = _arguments.options(
        options,
        SeriesOptions.__annotations__,
        games=games,
        entrants=[f"{name}={_arguments.text(each)}" for name, each in entrants.items()],
        filler=_arguments.text(filler),
        role=role,
        html=html,
    )
    return _run(_core.league, checked)


def compare(
    a: Policy,
    b: Policy,
    *,
    against: Policy = "default",
    mode: str = "team",
    role: str = "both",
    games: int = 1000,
    full: bool = False,
    alpha: float = 0.05,
    margin: float = 5,
    independent: bool = False,
    **options: Unpack[BatchOptions],
) -> dict[str, Any]:
    """Tests two policies on the same deals, and stops once the answer is clear.

    `games` is the most pairs for each role. With `mode="seat"`, each takes one seat and not a whole team.
    """
    checked = _arguments.options(
        options,
        BatchOptions.__annotations__,
        a=_arguments.text(a),
        b=_arguments.text(b),
        against=_arguments.text(against),
        mode=mode,
        role=role,
        games=games,
        full=full,
        alpha=alpha,
        margin=margin,
        independent=independent,
    )
    return _run(_core.compare, checked)


def report(
    files: Path | Iterable[Path],
    *,
    game: str | None = None,
    map: Path | None = None,
    html: Path | None = None,
    database: Path | None = None,
) -> dict[str, Any]:
    """Sums up results files, logs, replays or folders of them. `html` and `database` are files to write as well."""
    checked = _arguments.options(
        {}, (), files=_arguments.paths(files), game=game, map=map, html=html, database=database
    )
    return _run(_core.report, checked)


def import_replays(
    replays: Path | Iterable[Path], *, map: Path | None = None, record: Path | None = None
) -> list[dict[str, Any]]:
    """Plays a league's replays again, and returns their results lines. `record` is a folder for each seat's log."""
    checked = _arguments.options({}, (), replays=_arguments.paths(replays), map=map, record=record)
    with _one_at_a_time:
        return [json.loads(line) for line in _core.import_replays(checked).split("\n") if line]
