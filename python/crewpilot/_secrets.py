"""Keeps keys and tokens out of what is shown or logged."""

import os

from crewpilot import _core

_SHORTEST = 8  # A shorter value, such as "true", would be found in ordinary text.
_added: set[str] = set()


def add(secret: str) -> None:
    """For one that is in no variable with a secret's name."""
    _added.add(secret)


def is_secret_variable(name: str) -> bool:
    return name.isascii() and _core.names_a_secret(name)


def without_known(text: str) -> str:
    """Hides only this process's own secrets, so it changes no other data."""
    known = _added | {value for name, value in os.environ.items() if is_secret_variable(name)}
    for secret in sorted(known, key=len, reverse=True):
        if len(secret) >= _SHORTEST:
            text = text.replace(secret, "***")
    return text


def hidden(text: str) -> str:
    """Also hides whatever looks like one, as in `token=...`."""
    return _core.without_secrets(without_known(text).encode(errors="replace").decode(), [])
