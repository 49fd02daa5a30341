"""The package's exceptions, and how it shows a policy's own."""

import contextlib
import os
import re
import sys
import traceback
import warnings

from crewpilot import _secrets

_PACKAGE = os.path.dirname(__file__)
# Control characters but the newline and the tab, and those that turn text round.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Error(Exception):
    """A command failed. The message gives the cause and the fix."""


class BadInputError(Error, ValueError):
    """A wrong argument or a bad file, for which the command line exits with 2."""


class PolicyError(Error):
    """A Python policy raised an exception in self-play or training. The message has its traceback."""


class SlowCallError(Error):
    """The answer to a slow call was read, and there is none."""


def safe(text: str) -> str:
    """The text with no secret in it, and nothing that a terminal would obey. It may hold strangers' chat."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", _secrets.hidden(text))


def summary(exception: BaseException) -> str:
    """One line, such as `KeyError: 'red'`."""
    words = " ".join(safe(str(exception)).split())[:300]
    return f"{type(exception).__name__}: {words}" if words else type(exception).__name__


def traceback_of(exception: BaseException) -> str:
    """As Python would print it, from the first frame that is not this package's."""
    start = exception.__traceback__
    while start and os.path.dirname(start.tb_frame.f_code.co_filename) == _PACKAGE:
        start = start.tb_next
    return safe("".join(traceback.format_exception(type(exception), exception, start))).rstrip()


def tell(text: str) -> None:
    """Writes to stderr. A closed one must not cost the game."""
    with contextlib.suppress(OSError, ValueError):
        print(text, file=sys.stderr, flush=True)


def warn(line: str) -> None:
    """Passes on a warning from the C++ half."""
    warnings.warn(safe(line), RuntimeWarning, stacklevel=2)


def flush_output() -> None:
    """For a process that is about to be copied, or to end with no clean-up."""
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(AttributeError, OSError, ValueError):
            stream.flush()
