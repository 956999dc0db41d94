"""Picking a file, for those who would rather not drag one."""

import os
from functools import partial
from pathlib import Path

from hintwise.game.requests import Action, Ask, Browse, Choose, OpenFile, Request
from hintwise.game.storage.own_levels import typed_path


def folder_menu(request: Browse, folder: Path) -> Choose:
    """The folders and then the files of one folder."""
    prefix = f"{str(folder).rstrip(os.sep)}{os.sep}"

    def pick(path: Path) -> Request:
        return OpenFile(path) if os.path.isfile(path) else folder_menu(request, path)  # noqa: PTH113  (never raises)

    def pick_typed(text: str) -> Request:
        """A whole path may be typed or pasted after the prefix, without erasing that first."""
        path = typed_path(folder, text.removeprefix(prefix))
        if not os.path.exists(path):  # noqa: PTH110  (never raises)
            raise ValueError(f"There is no such file or folder: {path}")
        return pick(path)

    try:
        names, heading = _names_in(folder, request.suffixes), str(folder)
    except OSError as error:
        names, heading = [], f"{folder} cannot be read: {(error.strerror or '').lower()}"
    buttons = [
        Action("Up", partial(pick, folder.parent)),
        Action("Home folder", partial(pick, Path.home())),
        Action("Type a path", partial(Ask, "Path", pick_typed, prefix)),
    ]
    entries = [Action(name, partial(pick, folder / name)) for name in names]
    return Choose(request.title, entries, heading, buttons, rows=11)


def _names_in(folder: Path, suffixes: tuple[str, ...]) -> list[str]:
    """What is not hidden. A folder's name ends in a slash."""
    entries = [entry for entry in os.scandir(folder) if not entry.name.startswith(".")]
    folders = [f"{entry.name}/" for entry in entries if entry.is_dir()]
    files = [entry.name for entry in entries if not entry.is_dir() and entry.name.lower().endswith(suffixes or "")]
    return sorted(folders, key=str.casefold) + sorted(files, key=str.casefold)
