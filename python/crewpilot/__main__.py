"""The `crewpilot` command: the C++ program, with an interpreter for Python policies."""

import os
import signal
import sys

from crewpilot import _core


def main() -> int:
    """Runs the command line, and returns its exit code."""
    # The program hears Ctrl-C itself, wherever it has something to finish first.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Results go to stdout, and what a policy prints must not spoil them.
    sys.stdout = sys.stderr
    return _core.run_program([os.fsencode(word) for word in sys.argv])


if __name__ == "__main__":
    sys.exit(main())
