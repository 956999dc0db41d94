"""Saving the open level as a page to print."""

import os
from pathlib import Path

from hintwise.game.boards.descriptor import PageJob
from hintwise.game.boards.print_options import PLAIN_PAGE, PrintOptions
from hintwise.game.requests import Ask, Compute, Notice, Request
from hintwise.game.storage.own_levels import free_path, typed_path
from hintwise.game.tasks.task import Task
from hintwise.levels.level import AnyLevel
from hintwise.levels.writing import check_suffix, check_writable, write_whole


def ask_where(level: AnyLevel, make_page: PageJob, options: PrintOptions = PLAIN_PAGE) -> Request:
    """Ask for the file's name, and then write it. A bare name means the home folder."""

    def make(typed: str) -> Request:
        path = typed_path(Path.home(), typed)
        check_suffix(path, [".pdf"])
        check_writable(path)
        if os.path.lexists(path):
            raise ValueError(f"{path.name} exists already. Choose another name.")
        return Compute("Making the page", Task(make_page, level, options), lambda page: _write(path, *page))

    return Ask("Save a page to print as", make, str(free_path(Path.home(), level, ".pdf")))


def _write(path: Path, pdf: bytes, warnings: list[str]) -> Notice:
    write_whole(path, pdf)
    if warnings:
        return Notice(f"Saved {path.name}, but {', and '.join(warnings)}.")
    return Notice(f"Saved {path.name}. Open it to print it.")
