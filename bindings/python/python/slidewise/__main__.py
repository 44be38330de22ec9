"""The `slidewise` command, which is also `python -m slidewise`."""

import signal
import sys

from slidewise._native import run_command


def main() -> int:
    """Run the command line, and return its exit status."""
    # The command handles Ctrl-C itself. Python's handler would add a traceback afterwards.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["slidewise", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
