"""Saving a level as a file, or as a page to print."""

import os
from collections.abc import Callable
from pathlib import Path

from hintwise.game.boards.descriptor import PageJob
from hintwise.game.boards.print_options import PLAIN_PAGE, PrintOptions
from hintwise.game.requests import Ask, Compute, Notice, Request
from hintwise.game.storage.own_levels import free_path, typed_path
from hintwise.game.tasks.task import Task
from hintwise.levels import save
from hintwise.levels.level import AnyLevel
from hintwise.levels.writing import check_suffix, check_writable, write_whole


def ask_export(level: AnyLevel, suffix: str = ".json") -> Ask:
    """Ask for a file's name, and then write the level to it."""

    def export(path: Path) -> Notice:
        save(level, path)
        return Notice(f"Saved {path}.")

    return _ask_for_new_file("Export as", level, suffix, export)


def ask_where(level: AnyLevel, make_page: PageJob, options: PrintOptions = PLAIN_PAGE) -> Ask:
    """Ask for a file's name, and then write the page to it."""

    def make(path: Path) -> Request:
        check_suffix(path, [".pdf"])
        check_writable(path)
        return Compute("Making the page", Task(make_page, level, options), lambda page: _write(path, *page))

    return _ask_for_new_file("Save a page to print as", level, ".pdf", make)


def _ask_for_new_file(title: str, level: AnyLevel, suffix: str, write: Callable[[Path], Request]) -> Ask:
    """A bare name means the home folder, and the usual suffix."""

    def accept(typed: str) -> Request:
        path = typed_path(Path.home(), typed)
        if not path.suffix:
            path = path.parent / (path.name + suffix)
        if os.path.lexists(path):
            raise ValueError(f"{path.name} exists already. Choose another name.")
        return write(path)

    return Ask(title, accept, str(free_path(Path.home(), level, suffix)))


def _write(path: Path, pdf: bytes, warnings: list[str]) -> Notice:
    write_whole(path, pdf)
    if warnings:
        return Notice(f"Saved {path.name}, but {', and '.join(warnings)}.")
    return Notice(f"Saved {path.name}. Open it to print it.")
