"""Write docs/level.schema.json from the level types. Run it after changing a level's keys."""

import json
from pathlib import Path

from hintwise.levels.schema import json_schema

SCHEMA = Path(__file__).resolve().parent.parent / "docs" / "level.schema.json"

if __name__ == "__main__":
    SCHEMA.write_text(json.dumps(json_schema(), indent=2) + "\n", encoding="utf-8")
