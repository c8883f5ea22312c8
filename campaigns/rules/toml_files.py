"""Reading the TOML files that hold the game's figures and its tables of words."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def read_toml(path: Path) -> dict[str, Any]:
    """Every caller gets the same dict, so none may change it."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


WORDING = read_toml(Path(__file__).with_name("wording.toml"))
