"""The `damier` command."""

import signal
import sys
from pathlib import Path

from damier import _native


def main() -> int:
    """Runs the command with this process's arguments, and returns its exit status."""
    # Python's handler would act only once the command has returned.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A match starts its engines by this file. `-m damier` could find another `damier` in their folder.
    script = str(Path(__file__).absolute())
    return _native.run_command_line(sys.argv[1:], sys.executable, script, _native.__file__)


if __name__ == "__main__":
    sys.exit(main())
