"""Write docs/level.schema.json from the level types. Run it after changing a level's keys."""

import json
from pathlib import Path

import msgspec

from hintwise.levels.registry import LEVEL_TYPES

SCHEMA = Path(__file__).resolve().parent.parent / "docs" / "level.schema.json"


def json_schema() -> dict[str, object]:
    """The JSON Schema of one level of any puzzle."""
    references, parts = msgspec.json.schema_components(list(LEVEL_TYPES.values()))
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "oneOf": list(references), "$defs": parts}


if __name__ == "__main__":
    SCHEMA.write_text(json.dumps(json_schema(), indent=2) + "\n", encoding="utf-8")
