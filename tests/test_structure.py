"""Limits on the size of folders, files and the classes that every puzzle meets."""

import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent
MODULES = [path for folder in ("game", "levels", "solvers") for path in (ROOT / folder).rglob("*.py")]


def methods_of(name: str) -> set[str]:
    """The methods and properties of the one class with this name."""
    texts = (path.read_text(encoding="utf-8") for path in MODULES)
    nodes = (node for text in texts if f"class {name}(" in text for node in ast.parse(text).body)
    [found] = (node for node in nodes if isinstance(node, ast.ClassDef) and node.name == name)
    return {node.name for node in found.body if isinstance(node, ast.FunctionDef)}


def test_folders_files_and_central_classes_stay_small() -> None:
    folders = Counter(path.parent for path in MODULES)
    assert [folder for folder, count in folders.items() if count > 16] == []
    assert [path for path in MODULES if len(path.read_bytes().splitlines()) > 400] == []
    for name in ("Puzzle", "Board"):
        assert len([method for method in methods_of(name) if not method.startswith("_")]) <= 16, name
    assert len(methods_of("Session")) <= 30
