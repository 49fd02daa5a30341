"""What the bot understands of a meeting's English."""

from typing import NamedTuple

from crewpilot import _core


class Claim(NamedTuple):
    """What a message says of one player."""

    subject: str
    accuses: bool
    """False if it vouches for them."""
    kind: str
    """One of witness, reasoned, rumour, stock, vouch and vote."""
    victim: str | None
    """Who they are said to have killed."""


_KINDS = ("witness", "reasoned", "rumour", "stock", "vouch", "vote")


def read_chat(text: str, game: str = "among-them") -> list[Claim]:
    """What the speaker asserts: at most one claim about each player. Questions and guesses give none."""
    return [
        Claim(subject, _KINDS[kind] != "vouch", _KINDS[kind], victim)
        for subject, kind, victim in _core.read_chat(text.encode(errors="replace").decode(), game)
    ]
