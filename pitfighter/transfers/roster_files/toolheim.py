"""A roster in Toolheim's YAML. It is read as nodes, so that every value is text and knows its line."""

import re
from collections.abc import Iterator

import yaml

from campaigns.models.ledger import LARGEST_AMOUNT
from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import.written_roster import (
    LONGEST_CELL,
    MOST_CHARACTERS,
    MOST_THINGS,
    MOST_WARRIORS,
    MOST_XP,
    TOO_LONG,
    WrittenRoster,
    WrittenWarrior,
)
from campaigns.rules.schema import STATS
from campaigns.rules.user_text import clean_text
from pitfighter.transfers.roster_files.cells import (
    parse_characteristic,
    parse_list,
    parse_name,
    parse_number,
    split_quantity,
)

DEEPEST, MOST_VALUES = 12, 30_000
SPELLINGS = {"heroes": "heros", "armor": "armour", "gold": "gc", "skills": "rules"}
HINTS = {
    "mapping values": " Put quotes around text that has a colon in it.",
    "cannot start any token": " Indent with spaces, not tabs, and put quotes around text that starts with a symbol.",
}
YES = ("true", "yes", "y", "on", "1")


class YamlMapping:
    """A mapping whose keys are ticked off as they are read, so that the rest can be reported."""

    def __init__(self, node: yaml.Node | None, what: str) -> None:
        if not isinstance(node, yaml.MappingNode):
            raise Refusal(f"{_line(node)}: {what} should be lines of “key: value”.")
        self.node = node
        self.values: dict[str, list[yaml.Node]] = {}
        for key, value in node.value:
            name = _text(key).casefold()
            self.values.setdefault(SPELLINGS.get(name, name), []).append(value)

    def pop_text(self, key: str) -> tuple[str, str]:
        """Removes the key, and returns its text and its place in the file."""
        first, *others = self.values.pop(key, [None])
        if others:
            raise Refusal(f"{_line(others[0])}: “{key}” is given twice. Is a dash missing?")
        return _text(first), _line(first or self.node)

    def pop_list(self, *keys: str) -> list[str]:
        nodes = [node for key in keys for node in self.values.pop(key, [])]
        return [thing for node in nodes for thing in parse_list(_text(node), _line(node))]

    def pop_flag(self, key: str) -> bool:
        return self.pop_text(key)[0].casefold() in YES

    def pop_warriors(self, key: str) -> Iterator["YamlMapping"]:
        for node in self.values.pop(key, []):
            if isinstance(node, yaml.SequenceNode):
                yield from (YamlMapping(each, "a warrior") for each in node.value)
            elif isinstance(node, yaml.MappingNode) or _text(node):
                raise Refusal(f"{_line(node)}: each warrior under “{key}” starts with a dash.")

    def notes_on_unread_keys(self, whose: str = "") -> Iterator[str]:
        for key, (node, *_) in self.values.items():
            value = clean_text(node.value[:200]) if isinstance(node, yaml.ScalarNode) else "…"
            if value:
                yield f"{whose}“{clean_text(key)[:40]}: {value}” has no place on a roster here, and was left out."


def is_toolheim(text: str) -> bool:
    """A typed list may have a line “Heroes:” too, but what follows it is not YAML."""
    text = text.replace("\r", "\n")
    section = re.search(r"(?im)^[ \t]*(heros|heroes|henchmen)[ \t]*:[ \t]*(#.*|\[ *\] *)?$", text)
    has_warrior = re.search(r"(?m)^[ \t]*(-[ \t{&\w]{0,20}?(?i:hero|group)|hero|group)[\"']?[ \t]*:", text)
    return bool(section and (has_warrior or re.match(r"\s*(\Z|\[\s|- [*&]\w+\s|henchmen:)", text[section.end() :])))


def parse_toolheim(text: str) -> WrittenRoster:
    team = YamlMapping(_parse_nodes(text), "the file")
    title, where = team.pop_text("warband")
    name, warband = _split_brackets(title)
    written = WrittenRoster(
        name=parse_name(name, where),
        warband=parse_name(warband, where),
        gold=parse_number(*team.pop_text("gc"), "gold", LARGEST_AMOUNT),
        shards=parse_number(*team.pop_text("shards"), "number of shards", 999) or 0,
        stash=team.pop_list("equipment"),
    )
    for section, key in (("heros", "hero"), ("henchmen", "group")):
        for fields in team.pop_warriors(section):
            entry = _read_warrior(fields, key, written)
            written.add(entry)
            written.notes += fields.notes_on_unread_keys(f"{entry}: ")
    written.notes += team.notes_on_unread_keys()
    written.require_within_limits()
    return written


def _parse_nodes(text: str) -> yaml.Node | None:
    try:
        _check_size(text)
        node: yaml.Node | None = yaml.compose(text, yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "simple key" in (error.context or "") else error.problem_mark
        hint = "".join(hint for sign, hint in HINTS.items() if sign in (error.problem or ""))
        raise Refusal(f"Line {mark.line + 1 if mark else 1} is not valid YAML: {error.problem}.{hint}") from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise Refusal(f"Line {line} is not valid YAML: it holds a control character.") from None
    return node


def _check_size(text: str) -> None:
    """Refuses YAML that is too deep or large, with aliases expanded. The C composer recurses without a limit."""
    values = characters = 0
    # Where each list or mapping that is still open began, and the size of each anchor's that has closed.
    begun: list[tuple[str, int, int]] = []
    sizes: dict[str, tuple[int, int]] = {}
    for event in yaml.parse(text, yaml.CBaseLoader):
        anchor, size = getattr(event, "anchor", None) or "", (1, len(getattr(event, "value", "")))
        if isinstance(event, yaml.AliasEvent):
            size = sizes.get(anchor, size)
        elif isinstance(event, yaml.CollectionStartEvent):
            begun.append((anchor, values, characters))
            # An alias inside its own anchor has no end.
            sizes[anchor] = (MOST_VALUES, 0)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before, characters_before = begun.pop()
            sizes[anchor] = (values - values_before, characters - characters_before)
        else:
            sizes[anchor] = size
        values, characters = values + size[0], characters + size[1]
        if len(begun) > DEEPEST or values > MOST_VALUES:
            raise Refusal(f"{_line(event)}: this is far deeper or longer than a roster of {MOST_WARRIORS} warriors.")
        if characters > MOST_CHARACTERS:
            raise Refusal(f"{_line(event)}: {TOO_LONG[0].lower()}{TOO_LONG[1:]}")


def _read_warrior(fields: YamlMapping, key: str, written: WrittenRoster) -> WrittenWarrior:
    title, where = fields.pop_text(key)
    xp = re.search(r"\[([^\[\]]*)\]", title) or re.search(r"(?i)\(?\b(\d+)\s*XP\b\)?", title)
    name, kind = _split_brackets(title.replace(xp[0], " ") if xp else title)
    if not kind:
        example = "3 Type" if key == "group" else "Type"
        raise Refusal(f"{where}: expected a line such as “{key}: Name ({example}) [5XP]”.")
    count, kind = split_quantity(parse_name(kind, where))
    name = parse_name(name, where)
    stats, at = fields.pop_text("stats")
    profile: dict[str, int | str] = {}
    for part in parse_list(re.sub(r"(?i)\s+(?=(?:WS|BS|Ld|Sv|[MSTWIA])\s?[\d-])", ",", stats), at):
        stat = max((each for each in STATS if part.upper().startswith(each.upper())), key=len, default="")
        # Skip the armour save, which follows from his armour.
        if part.casefold().startswith("sv"):
            continue
        if not stat:
            written.notes.append(f"{name or kind}: “{part}” is not a characteristic, and was left out.")
        elif (figure := parse_characteristic(part[len(stat) :].lstrip(": "), at, stat)) is not None:
            profile[stat] = figure
    return WrittenWarrior(
        name=name,
        kind=kind,
        role="hired" if fields.pop_flag("hiredsword") else "hero" if key == "hero" else "henchmen",
        count=1 if count is None else count,
        xp=parse_number(xp[1], where, "XP", MOST_XP) if xp else None,
        profile=profile,
        weapons=fields.pop_list("weapons"),
        gear=fields.pop_list("armour", "equipment"),
        rules=fields.pop_list("rules", "spells"),
        injuries=fields.pop_list("injuries"),
        skill_lists=fields.pop_list("skilllists"),
        large=fields.pop_flag("large"),
        slow=fields.pop_flag("slowwitted"),
    )


def _split_brackets(text: str) -> tuple[str, str]:
    """What is outside the last round brackets, and what is in them."""
    before, bracket, rest = text.rpartition("(")
    inside, _, after = rest.partition(")")
    return (clean_text(f"{before} {after}"), clean_text(inside)) if bracket else (clean_text(text), "")


def _text(node: yaml.Node | None) -> str:
    """A list stands for its items with commas between."""
    parts = node.value if isinstance(node, yaml.SequenceNode) else [node] if node else []
    if len(parts) > MOST_THINGS or not all(isinstance(each, yaml.ScalarNode) for each in parts):
        raise Refusal(f"{_line(node)}: expected text or a short list. Put quotes around text that has a colon in it.")
    if sum(len(each.value) for each in parts) > LONGEST_CELL:
        raise Refusal(f"{_line(node)}: that is longer than {LONGEST_CELL:,} characters.")
    return ", ".join(each.value for each in parts).strip()


def _line(node: yaml.Node | yaml.Event | None) -> str:
    return f"Line {node.start_mark.line + 1 if node and node.start_mark else 1}"
