"""`python -m hintwise.game` is the same as `hintwise`."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # the current folder, where a student's queue.py would take the place of Python's
    from hintwise.game.cli import main

    main()
