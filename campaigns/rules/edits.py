"""A campaign's own rules: edits in the shape of the shipped data, laid over it entry by entry.

Whatever has not been edited follows the shipped data, so a fix to that reaches every campaign. Nothing is ever removed,
so a slug that a roster holds always resolves.
"""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebook import Rulebook, shipped_data

Edits = Mapping[str, Any]

CONTENT = (
    "goods",
    "skill_lists",
    "skills",
    "monsters",
    "traits",
    "maximums",
    "lores",
    "gift_tables",
    "gifts",
    "hired_swords",
    "warbands",
)


def combined(under: Edits, over: Edits) -> dict[str, Any]:
    result = dict(under)
    for table in over:
        if table not in ("house", *CONTENT):
            raise Refusal(f"{table[:40]!r} is not a part of the rules that a campaign can change.")
        result[table] = _overlay(table, under, over)
    for slug in over.get("warbands", ()):
        old, new = under.get("warbands", {}).get(slug, {}), _table("warbands.", slug, over["warbands"])
        parts = {part: _overlay(part, old, new, f"warbands.{slug}.") for part in ("units", "equipment")}
        result["warbands"][slug] = {**old, **new, **parts}
    return result


def _overlay(name: str, under: Edits, over: Edits, at: str = "") -> dict[str, Any]:
    return {**under.get(name, {}), **_table(at, name, over)}


def _table(at: str, name: str, parent: Edits) -> Edits:
    table = parent.get(name, {})
    if not isinstance(table, dict):
        raise Refusal(f"{(at + name)[:120]!r} should hold named entries.")
    return table


def edited_rules(edits: Edits) -> Rulebook:
    try:
        return Rulebook.model_validate(combined(shipped_data(), edits))
    except ValidationError as errors:
        error = errors.errors()[0]
        place = [str(step) for step in error["loc"]]
        cause = error["msg"].removeprefix("Value error, ")
        message = f"{'.'.join(place)}: {cause[0].lower()}{cause[1:]}." if place else f"{cause}."
        # repr() makes any odd character in a file's own keys safe to show.
        raise Refusal(repr(message[:300])[1:-1].replace("\\'", "'"), field=place[-1] if place else None) from None


def require_compatible(before: Rulebook, after: Rulebook) -> None:
    for slug, item in before.goods.items():
        if after.goods[slug].category != item.category:
            raise Refusal(
                f"goods.{slug}.category: an item cannot change its kind. Add a new one instead.", field="category"
            )
