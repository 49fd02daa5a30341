"""Checks the arguments of the package's functions, and puts them as the C++ half takes them."""

import json
import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any

from crewpilot import _scripts, errors

Path = str | os.PathLike[str]
Policy = Path | Mapping[str, Any] | type
"""A name, a .py or .json file, a command with {url} in it, a dict of settings, or a policy's class."""
Config = Path | Mapping[str, Any]
"""A dict of the game's settings, a JSON file of them, or a variant's name."""

_RANGES = {
    "games": (1, 10**9),
    "seed": (0, 2**64 - 1),
    "bot_seed": (0, 2**64 - 1),
    "latency": (0, 1000),
    "jitter": (0, 1000),
    "jobs": (1, 1024),
    "patience": (1, 86_400),
}
_SHARES = {"drop": 1, "alpha": 1, "margin": 100}


def whole(name: str, value: Any, least: int, most: int) -> int:
    if not hasattr(value, "__index__") or not least <= operator.index(value) <= most:
        raise errors.BadInputError(f"{name}: {value!r} is not a whole number from {least} to {most}")
    return operator.index(value)


def _plain(value: Any) -> object:
    if isinstance(value, type):
        return _scripts.name_for(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
        return value.tolist()
    raise TypeError(f"{value!r} cannot be a setting")


def text(value: Policy | Config) -> str:
    """A policy or a config, as the command line takes it."""
    if isinstance(value, Mapping):
        return json.dumps(dict(value), default=_plain)
    if isinstance(value, type):
        return _scripts.name_for(value)
    if not isinstance(value, str | os.PathLike):
        raise TypeError(f"a {type(value).__name__} is no policy or config; give a name, a path, a dict or a class")
    return os.fspath(value)


def paths(values: Path | Iterable[Path]) -> list[str]:
    found = [os.fspath(each) for each in ([values] if isinstance(values, str | os.PathLike) else values)]
    if not found:
        raise errors.BadInputError("the list of files is empty; name at least one")
    return found


def options(given: Mapping[str, Any], allowed: Iterable[str], **more: object) -> dict[str, object]:
    """Begins a command. `given` is a function's `**options`, and `more` its other arguments."""
    _scripts.begin_command()
    if unknown := given.keys() - allowed:
        raise TypeError(f"there is no option {min(unknown)!r}; use one of {', '.join(sorted(allowed))}")
    checked: dict[str, object] = {}
    for name, value in {**given, **more}.items():
        if value is None:
            continue
        if name in _RANGES:
            checked[name] = whole(name, value, *_RANGES[name])
        elif name in _SHARES:
            if not 0 <= value <= _SHARES[name]:
                raise errors.BadInputError(f"{name}: {value!r} is not a number from 0 to {_SHARES[name]}")
            checked[name] = float(value)
        else:
            checked[name] = text(value) if name == "config" or isinstance(value, os.PathLike) else value
    return checked
