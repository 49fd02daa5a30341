"""What a policy reads from `now`. Each is a copy, so it may be kept, pickled or given to a slow call.

Players go by the names of their colours, as in chat. Positions are (x, y) in the map's pixels, and y grows
downward. There are 24 ticks in a second.
"""

from typing import NamedTuple

Position = tuple[int, int]


class Figure(NamedTuple):
    """Another player, or a body."""

    name: str
    position: Position
    ghost: bool


class Seat(NamedTuple):
    """A place on the vote screen. Its index is what a `Ballot` takes."""

    name: str
    alive: bool
    vote: int | None
    """A seat, SKIP, or None until they have voted."""


class ChatLine(NamedTuple):
    """One message. Its text is a stranger's."""

    speaker: str
    text: str


class Observation(NamedTuple):
    """What this frame shows. In `decide` the meeting's fields are empty, and in `vote` the ship's are."""

    players: list[Figure]
    bodies: list[Figure]
    tasks: list[int]
    """The stations of the bot's own unfinished tasks, as far as it can tell."""
    tasks_left: int | None
    """Of all the crew together."""
    task_progress: float | None
    """From 0 to 1, while a task is in hand."""
    kill_ready: bool
    seats: list[Seat]
    own_seat: int | None
    chat: list[ChatLine]
    """The messages on the screen, oldest first. `Meeting.chat` has them all."""
    timer: float
    """The share of the voting time that is left."""
    fair_length: int
    """A longer message would push others' off the screen."""


class Person(NamedTuple):
    """What the bot remembers of a player."""

    dead: bool
    teammate: bool
    """A fellow imposter."""
    position: Position | None
    """Where they were last seen, until that place is seen empty or a meeting ends."""
    seen_at: int | None
    """The tick of that sighting."""


class Meeting(NamedTuple):
    """The meeting that is under way."""

    began: int
    """Its first tick, which also tells one meeting from another."""
    caller: str | None
    """Only Crewrift shows who called it, and whose body they found."""
    body: str | None
    chat: list[ChatLine]


class Beliefs(NamedTuple):
    """What the bot remembers of this game, and what it has deduced."""

    guilt: dict[str, float]
    """The chance that each player is an imposter. `Now.evidence` gives the reasons."""
    people: dict[str, Person]
    bodies: list[Figure]
    """Those seen since the last meeting."""
    imposters: int
    """How many were dealt, by the rules that it assumes."""
    round: int
    """How many meetings have ended."""
    ticks_since_cooldown_reset: int
    tasks_done: int
    """By all the crew."""
    rooms_visited: list[str]
    """The last few since the last meeting, the newest last."""
    meeting: Meeting | None


class Evidence(NamedTuple):
    """One reason to suspect a player, or to trust them. A log's ticks have the same under "evidence"."""

    who: str
    kind: str
    """Such as "saw_kill" or "fake_task"."""
    text: str
    tick: int
    weight: float
    """The natural logarithm of the factor that it puts on the odds that `who` is an imposter."""


class Place(NamedTuple):
    """A station, a room, a vent or the button. A vent's name is that of its group."""

    name: str
    center: Position
    area: tuple[int, int, int, int]
    """Left, top, width and height."""


class Map(NamedTuple):
    """The ship. A station's number is its index in `stations`."""

    size: tuple[int, int]
    stations: list[Place]
    rooms: list[Place]
    vents: list[Place]
    button: Place | None
