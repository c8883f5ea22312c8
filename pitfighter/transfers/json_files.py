"""What this app's own JSON files have in common: a format, a version, and errors that say where."""

import json
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from campaigns.rules.refusal import Refusal

T = TypeVar("T")
# A limit on possible errors, since pydantic can only list every one, at over 1 kB each.
MOST_ERRORS = 50_000
WHERE_IT_GOES = {
    "pitfighter-team": "That is one team's file. Bring it in from a campaign's Found a team page.",
    "pitfighter-campaign": "That is a whole campaign's file. Bring it in from the home page.",
    "pitfighter-rules": "That is a rules file. An organiser can load it under Rules, Add your own.",
}


def load_checked(content: bytes, kind: str, version: int) -> dict[str, Any]:
    try:
        data = json.loads(content)
    except json.JSONDecodeError as error:
        raise Refusal(f"The file's JSON breaks at line {error.lineno}, column {error.colno}.") from None
    except (ValueError, RecursionError):
        raise Refusal("That is not JSON that this app wrote.") from None
    checked_version(data, kind, version)
    return dict(data)


def checked_version(data: Any, kind: str, version: int) -> int:
    """The file's version. Refuses a file of another kind, or one newer than `version`."""
    found = data.get("format") if isinstance(data, dict) else None
    if found != kind:
        raise Refusal(
            WHERE_IT_GOES.get(str(found), f"That is not a file that this app wrote: its format is not {kind}.")
        )
    if not isinstance(data.get("version"), int):
        raise Refusal("That file has been changed since this app wrote it: its version should be a whole number.")
    if data["version"] not in range(1, version + 1):
        raise Refusal(
            f"This site reads version {version} of that file. If it came from a newer site, upgrade this one."
        )
    return int(data["version"])


def validated(shape: type[T], data: Any, where: str = "") -> T:
    try:
        return TypeAdapter(shape).validate_python(data)
    except ValidationError as errors:
        raise Refusal(first_error_text(errors, where)) from None


def first_error_text(errors: ValidationError, where: str = "") -> str:
    if errors.error_count() > MOST_ERRORS:
        return f"{where or 'The file'}: {errors.error_count():,} values in it are missing or wrong."
    first = errors.errors(include_url=False, include_context=False, include_input=False)[0]
    place = ".".join(map(str, (*filter(None, [where]), *first["loc"])))
    return "".join(filter(str.isprintable, f"{place}: {first['msg'].removeprefix('Value error, ')}"[:300])) + "."
