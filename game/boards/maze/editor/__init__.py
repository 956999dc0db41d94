"""The maze editor. `tools.py` is the entry point."""
