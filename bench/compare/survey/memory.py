"""What earlier runs found, so that a later one need not find it again."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import Any


class Memory:
    """Values in JSON, a file for each key."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def path(self, key: str) -> Path:
        return self.folder / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.json"

    def __contains__(self, key: str) -> bool:
        return self.path(key).exists()

    def __getitem__(self, key: str) -> Any:
        return json.loads(self.path(key).read_text("utf-8"))

    def __setitem__(self, key: str, value: Any) -> None:
        partial = self.path(key).with_suffix(".partial")
        partial.write_text(json.dumps(value), "utf-8")
        partial.replace(self.path(key))
