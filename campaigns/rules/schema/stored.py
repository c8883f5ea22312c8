"""Reading stored copies and files, which leave out any field that is newer than they are, and in 0.1.0 any default.

Such a field means what it did when it was added, whatever its default is today. So a new field of one of these shapes
gets a value in stored.json, and no value there ever changes.
"""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

from campaigns.rules import schema
from campaigns.rules.schema.base import RuleData

D = TypeVar("D", bound=RuleData)


class StoredDefaults:
    def __init__(self, omitted: Mapping[type[RuleData], Mapping[str, Any]]) -> None:
        self.omitted = omitted

    def read(self, shape: type[D], data: Any) -> D:
        return shape.model_validate(self.fill_in(shape, data))

    def fill_in(self, shape: type[RuleData], data: Any) -> Any:
        """The data with its omitted fields filled in. Data of another shape is left for validation to refuse."""
        if not isinstance(data, dict):
            return data
        return self.fill_in_nested(shape, {**self.omitted.get(shape, {}), **data})

    def fill_in_nested(self, shape: type[RuleData], data: dict[str, Any]) -> dict[str, Any]:
        whole = dict(data)
        for name, (part, are_named) in nested_fields(shape).items():
            value = data.get(name)
            if are_named and isinstance(value, dict):
                whole[name] = {slug: self.fill_in(part, each) for slug, each in value.items()}
            elif isinstance(value, list | tuple):
                whole[name] = [self.fill_in(part, each) for each in value]
            elif name in data:
                whole[name] = self.fill_in(part, value)
        return whole


@cache
def nested_fields(shape: type[RuleData]) -> dict[str, tuple[type[RuleData], bool]]:
    """The fields that hold other RuleData: its shape, and whether the field is a dict of them."""

    def within(annotation: Any) -> Iterator[type[RuleData]]:
        if get_origin(annotation) is None and isinstance(annotation, type) and issubclass(annotation, RuleData):
            yield annotation
        for each in get_args(annotation):
            yield from within(each)

    return {
        name: (part, get_origin(field.annotation) is dict)
        for name, field in shape.model_fields.items()
        for part in within(field.annotation)
    }


# JSON, since TOML has no null.
_BY_CLASS_NAME = json.loads(Path(__file__).with_name("stored.json").read_text(encoding="utf-8"))
STORED = StoredDefaults({getattr(schema, name): values for name, values in _BY_CLASS_NAME.items()})
