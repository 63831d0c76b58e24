"""Entry point: no arguments opens the window, anything else goes to the command line."""

import sys


def main() -> int:
    if len(sys.argv) > 1:
        from kouyi.cli import run

        return run(sys.argv[1:])
    from gui.app import open_window

    return open_window()


if __name__ == "__main__":
    sys.exit(main())
