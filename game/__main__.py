"""`python -m hintwise.game` is the same as `hintwise`."""

from hintwise.game.cli import main

if __name__ == "__main__":
    main()
