"""Gathers the files under data/ into one rulebook's worth of tables. docs/warbands.md describes the format."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

TomlTable = dict[str, Any]

# What a warband's file can hold besides the warband.
OWN_TABLES = (
    *("goods", "materials", "skills", "skill_lists", "traits", "lores", "gifts", "gift_tables", "maximums"),
    *("conditions", "companions", "hired_swords", "names", "rulings", "post_match_rules"),
)
# Entries in these tables are offered to every warband, whichever file they are in.
UNOWNED = ("hired_swords", "companions", "names", "rulings", "post_match_rules")


class DataFileError(ValueError):
    """A mistake in a shipped file, which stops the app from starting."""


class DataLoader:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.tables: TomlTable = {"owners": {}}
        self.defined_in: dict[tuple[str, str], str] = {}
        self.lists: dict[str, TomlTable] = {}

    def read(self) -> TomlTable:
        lists = sorted(self.folder.glob("warbands/*.toml"))
        others = set(self.folder.rglob("*.toml")).difference(lists)
        for path in sorted(others, key=lambda each: (len(each.parts), each)):
            tables = self._parse(path)
            self._add(path, tables, owner="" if "hired_swords" in tables else None)
        self.lists = {path.stem: self._without_own_tables(path) for path in lists}
        for path in lists:
            if not path.stem.startswith("_"):
                self._add(path, {"warbands": dict(self._warbands(path.stem))})
        return self.tables

    def _name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def _parse(self, path: Path) -> TomlTable:
        try:
            return tomllib.loads(path.read_text(encoding="utf-8"))
        except tomllib.TOMLDecodeError as error:
            raise DataFileError(f"{self._name(path)}: {error}") from None

    def _add(self, path: Path, tables: TomlTable, owner: str | None = None) -> None:
        name = self._name(path)
        for table, entries in tables.items():
            if not isinstance(entries, dict):
                raise DataFileError(f"{name}: {table} should be a table")
            for slug in entries:
                if (first := self.defined_in.setdefault((table, slug), name)) != name:
                    raise DataFileError(f"{table}.{slug} is defined in both {first} and {name}. Keep one of them")
            self.tables.setdefault(table, {}).update(entries)
            if owner is not None and table not in UNOWNED:
                self.tables["owners"].setdefault(table, {}).update(dict.fromkeys(entries, owner))

    def _without_own_tables(self, path: Path) -> TomlTable:
        written = self._parse(path)
        own = {table: written.pop(table) for table in OWN_TABLES if isinstance(written.get(table), dict)}
        if own and path.stem.startswith("_"):
            raise DataFileError(f"{self._name(path)} is not a list, so it cannot own {min(own)}")
        self._add(path, own, owner=path.stem)
        # TOML cannot have `names` as both a slug and a table, so a list with names of its own uses them.
        return written | {"names": next(iter(own["names"]))} if own.get("names") else written

    def _extended(self, slug: str, through: tuple[str, ...] = ()) -> TomlTable:
        """A file's warband, laid over the one that it extends."""
        written, at = dict(self.lists[slug]), f"warbands/{slug}.toml"
        if (parent := written.pop("extends", None)) is None:
            return written
        if parent not in self.lists:
            raise DataFileError(f"{at}: there is no file called {parent!r} to extend")
        if parent in (*through, slug):
            raise DataFileError(f"{at}: it extends {parent!r}, which extends it")
        inherited = self._extended(parent, (*through, slug))
        return _laid_over({key: value for key, value in inherited.items() if key != "variants"}, written, at)

    def _warbands(self, slug: str) -> Iterator[tuple[str, TomlTable]]:
        """The file's warband, or one for each of its variants."""
        shared = self._extended(slug)
        if not (variants := shared.pop("variants", None)):
            yield slug, shared
            return
        for key, written in variants.items():
            warband = _laid_over(shared, written, f"warbands/{slug}.toml: variants.{key}")
            list_name, name = shared.get("name"), written.get("name")
            warband["variant"] = {"of": slug, "name": name, "list_name": list_name, "list_note": shared.get("note")}
            yield f"{slug}-{key}", warband | {"name": f"{list_name} ({name})", "tags": [*warband.get("tags", ()), slug]}


def _laid_over(under: TomlTable, over: TomlTable, at: str) -> TomlTable:
    """Tables merge, less whatever `without` names. A list is replaced, or changed by `add` and `drop`."""
    gone = over.get("without", ())
    if unknown := [key for key in gone if key not in under]:
        raise DataFileError(f"{at}: it cannot be without {unknown[0]!r}, which it does not inherit")
    result = {key: value for key, value in under.items() if key not in gone}
    for key, new in over.items():
        old = result.get(key)
        if isinstance(new, dict) and new and new.keys() <= {"add", "drop"} and not isinstance(old, dict):
            if unknown := [each for each in new.get("drop", ()) if each not in (old or ())]:
                raise DataFileError(f"{at}: {key}: it cannot drop {unknown[0]!r}, which it does not inherit")
            result[key] = [*(each for each in old or () if each not in new.get("drop", ())), *new.get("add", ())]
        elif isinstance(new, dict):
            result[key] = _laid_over(old if isinstance(old, dict) else {}, new, f"{at}: {key}")
        elif key != "without":
            result[key] = new
    return result
