"""A roster kept as a table: a CSV file, cells pasted from a spreadsheet, Markdown, or an xlsx workbook."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice, pairwise

from campaigns.models.ledger import LARGEST_AMOUNT
from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import.spelling import name_key
from campaigns.rules.roster_import.typed_list.reader import TypedList
from campaigns.rules.roster_import.written_roster import (
    MOST_CHARACTERS,
    MOST_WARRIORS,
    MOST_XP,
    TOO_LONG,
    TOO_MANY_WARRIORS,
    WrittenRoster,
    WrittenWarrior,
)
from campaigns.rules.schema import STATS
from campaigns.rules.user_text import NAME_LENGTH, clean_text
from pitfighter.transfers.roster_files import text_tables, xlsx
from pitfighter.transfers.roster_files.cells import (
    NOTHING,
    parse_characteristic,
    parse_list,
    parse_name,
    parse_number,
    split_quantity,
)
from pitfighter.transfers.roster_files.text_tables import TableRow

MOST_ROWS, MOST_ROWS_ABOVE, SURELY_ROW_NUMBERS = 1000, 50, 4
NO_HEADINGS = "No row of headings was found. The table needs a Type column, and another such as Name or Count."


def _by_spelling(**meanings: str) -> dict[str, str]:
    return {name_key(word) or word: meaning for meaning, words in meanings.items() for word in words.split(",")}


COLUMNS = _by_spelling(
    name="name,warrior,warrior name,fighter,fighter name,model,character,group name",
    kind="type,unit,unit type,warrior type,fighter type,class,troop type",
    role="role,rank,category",
    count="count,qty,quantity,models,no of models,amount,size,group size",
    xp="xp,exp,experience,experience points,total xp",
    weapons="weapons",
    gear="equipment,gear,items,kit,wargear,armour,weapons and armour,misc,other equipment",
    status="status,state",
    rules="skills,rules,special rules,abilities,spells,skills and rules,special",
    injuries="injuries,serious injuries,scars",
    M="m,move,movement",
    WS="ws,weapon skill",
    BS="bs,ballistic skill",
    S="s,str,strength",
    T="t,toughness",
    W="w,wounds",
    I="i,init,initiative",
    A="attacks,att",
    Ld="ld,leadership",
    number="number,no,nr,#",
) | {"a": "A"}
LISTS = ("weapons", "gear", "rules", "injuries")
# A row may give one of these in a cell, and its value in the next.
LABELS = _by_spelling(
    name="team,team name,warband name",
    warband="warband,warband type,list",
    gold="gold,gc,treasury,gold crowns,gold in hand,gold left,crowns",
    rating="rating,warband rating,team rating",
    shards="shards,wyrdstone",
    stash="stash,stored equipment",
)
NUMERIC = ("gold", "rating", "shards")
ROLES = _by_spelling(hero="hero,heroes,leader", henchmen="henchmen,henchman group,group", hired="hired sword,hired")
TOTALS = ("total", "sum", "grandtotal", "subtotal")
GONE = ("dead", "killed", "retired", "sold", "dismissed", "left")


def parse_table_or_list(text: str) -> WrittenRoster | TypedList:
    """The separator is whichever one makes a row of headings. With none, the text is a typed list."""
    for separator in ",;\t|":
        if separator == "|" and text_tables.is_markdown(text):
            rows = list(text_tables.filled_rows_within_limits(text_tables.markdown_rows(text)))
            if _headings(rows):
                return _TableReader(rows).written
        elif _headings(text_tables.delimited_rows(text, separator, strict=False)):
            return _TableReader(text_tables.delimited_rows(text, separator, strict=True)).written
    return _as_typed(text)


def _as_typed(text: str) -> TypedList:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"There is no row of headings. {TOO_LONG}")
    # Only a heading could say which of “Pursuer,2,3,” is the count, and which the XP.
    if 2 * len(re.findall(r"(?m)^.*?[^\W\d][,;]\d\d?[,;]\d\d?(?:[,;]|\r?$)", text)) > text.strip().count("\n"):
        raise Refusal(NO_HEADINGS)
    return TypedList(text=text)


def parse_workbook(content: bytes) -> WrittenRoster | TypedList:
    sheets = [(title, rows, _headings(rows)) for title, rows in xlsx.read_sheets(content, MOST_ROWS + 1) if rows]
    # Sheets with a Name column come first, since one without may be only a price list.
    rosters = sorted((sheet for sheet in sheets if sheet[2]), key=lambda sheet: "name" not in sheet[2].values())
    if not rosters:
        if len(sheets) != 1:
            raise Refusal(NO_HEADINGS)
        lines = {row.number: "|".join(map(clean_text, row.cells)) for row in sheets[0][1]}
        return _as_typed("\n".join(lines.get(number + 1, "") for number in range(min(max(lines), MOST_CHARACTERS))))
    written = _TableReader(rosters[0][1]).written
    written.notes += [
        f"Only the first roster was read, not the sheet “{clean_text(title)}”." for title, *_ in rosters[1:]
    ]
    return written


def _key(cell: str) -> str:
    return name_key(re.sub(r"\([^()]*\)", "", cell[:NAME_LENGTH])) or cell.strip().casefold()


def _joined(cells: Sequence[str]) -> str:
    return clean_text(", ".join(cells)[:200])


def _columns(row: TableRow) -> dict[int, str]:
    """What each column holds, if this is the row of headings."""
    keys = (cell and _key(cell) for cell in row.cells[: text_tables.MOST_COLUMNS])
    columns = {place: COLUMNS[key] for place, key in enumerate(keys) if key in COLUMNS}
    meanings = set(columns.values())
    # Without a Name beside it, Type could be a label: “Type, Skaven, Size, 12”.
    labels = len(columns) < 2 or any(cell.strip().isdigit() for cell in row.cells)
    return columns if "kind" in meanings and ("name" in meanings or not labels) else {}


def _headings(rows: Iterable[TableRow]) -> dict[int, str]:
    filled = (row for row in text_tables.filled_rows_within_limits(rows) if row.filled_cells)
    return next(filter(None, map(_columns, islice(filled, MOST_ROWS_ABOVE))), {})


def _labelled_values(row: TableRow) -> tuple[list[tuple[str, str]], list[str]]:
    """Each meaning and value in a row such as “Team, The Dogs, Wins, 3, Gold: 40”, and the cells that are left over."""
    cells = [part for cell in row.filled_cells for part in _split_label(cell) if part.strip()]
    starts = [place for place, cell in enumerate(cells) if _key(cell) in LABELS]
    if starts[:1] != [0]:
        # In the middle of a row, only a number marks such a word as a label.
        starts = [
            place
            for place in starts
            if LABELS[_key(cells[place])] in NUMERIC and _is_a_number("".join(cells[place + 1 : place + 2]))
        ]
    labels, others = [], cells[: min(starts, default=len(cells))]
    for start, end in pairwise([*starts, len(cells)]):
        meaning, values = LABELS[_key(cells[start])], cells[start + 1 : end]
        # “Gold,1,250” must not pass for 1 gc.
        if meaning != "stash" and not (meaning == "gold" and re.match(r"\s*\d{3}\b", "".join(values[1:2]))):
            values, others = values[:1], others + values[1:]
        labels.append((meaning, ", ".join(values)))
    return labels, others


def _split_label(cell: str) -> list[str]:
    parts = cell.split(":", 1)
    return parts if _key(parts[0]) in LABELS else [cell]


def _is_a_number(text: str) -> bool:
    return bool(re.match(r"\s*-?\d", text))


def _is_a_warrior(row: TableRow, labels: Sequence[tuple[str, str]]) -> bool:
    """Below the headings, a warrior may be called Gold, or a group Warband."""
    if _key(_split_label(row.filled_cells[0])[0]) not in LABELS:
        return True
    meaning, value = labels[0]
    if meaning == "stash" or ":" in row.filled_cells[0] or not value:
        return False
    return len(row.filled_cells) > 2 * len(labels) if meaning in ("name", "warband") else not _is_a_number(value)


class _TableReader:
    def __init__(self, all_rows: Iterable[TableRow]) -> None:
        rows = list(islice(text_tables.filled_rows_within_limits(all_rows), MOST_ROWS + 1))
        if len(rows) > MOST_ROWS:
            raise Refusal(TOO_MANY_WARRIORS)
        self.written = WrittenRoster()
        self.headings: TableRow | None = None
        self.columns: dict[int, str] = {}
        self.role = ""
        self.labels: dict[str, str] = {}
        # What a column headed “No.” holds for each warrior, section by section.
        self.numbered: list[list[tuple[WrittenWarrior, int | None]]] = []
        for row in rows:
            if row.filled_cells:
                self._read_row(row)
            else:
                row.require_formula_results(self._places("kind"))
        self._read_numbers()
        self.written.require_within_limits()

    def _read_numbers(self) -> None:
        """Such a column may hold each group's size, or may just number the rows."""
        sections = [[number or 0 for _, number in section] for section in self.numbered]
        numbers = [number for section in sections for number in section]
        if max(numbers, default=0) > 1 and all(numbers) and all(each == sorted(set(each)) for each in sections):
            leads = self._places("number") < self._places("name")
            counts_up = all(after in (1, before + 1) for before, after in pairwise([0, *numbers]))
            if len(numbers) >= SURELY_ROW_NUMBERS or (leads and counts_up):
                self._note("The column of numbers was read as row numbers. If it holds group sizes, head it Count.")
                return
            self._note("The column of numbers was read as group sizes. If it only numbers the rows, remove it.")
        for entry, number in chain(*self.numbered):
            entry.count = number or 1

    def _read_row(self, row: TableRow) -> None:
        first, words = _key(row.filled_cells[0]), _joined(row.filled_cells)
        labels, others = _labelled_values(row)
        if columns := _columns(row):
            self._read_headings(row, columns)
        elif labels and not (self.headings and _is_a_warrior(row, labels)):
            for meaning, value in labels:
                # A rating is only checked, so it can be done without.
                if not value and meaning != "rating":
                    row.require_formula_results(row.uncalculated)
                self._read_label(meaning, value, row.address())
            if others:
                self._note(f"{row.address()} also holds “{_joined(others)[:80]}”, which was not read.")
        elif len(row.filled_cells) == 1 and first in ROLES:
            self.role = ROLES[first]
            self.numbered.append([])
        elif self.headings is None:
            # Excel's “sep=;” only names the separator.
            if first != "sep":
                self.written.title = self.written.title or words[:NAME_LENGTH]
                if len(row.filled_cells) > 1:
                    self._note(f"This row above the headings was not read: “{words[:80]}”.")
        elif self._is_a_remark(row):
            self.role = ""
            self._note(f"This row is not a warrior, and was left out: “{words[:80]}”.")
        elif (status := _key(self._cell(row, "status")[0])) in GONE:
            who = self._cell(row, "name")[0] or self._cell(row, "kind")[0]
            self._note(f"{clean_text(who[:NAME_LENGTH])} is {status}, and was left out.")
        else:
            self.written.add(self._read_warrior(row))

    def _is_a_remark(self, row: TableRow) -> bool:
        first = row.filled_cells[0].strip()
        if len(row.filled_cells) == 1:
            kinds = [place for place in self._places("kind") if row.cell(place)]
            return not kinds or len(first) > NAME_LENGTH
        return _key(first) in TOTALS and self._cell(row, "kind")[0] in ("", first)

    def _note(self, note: str) -> None:
        if note not in self.written.notes:
            self.written.notes.append(note)

    def _read_headings(self, row: TableRow, columns: dict[int, str]) -> None:
        self.headings, self.columns = row, columns
        self.numbered.append([])
        for place, meaning in columns.items():
            if meaning not in LISTS and self._places(meaning)[0] != place:
                raise Refusal(
                    f"{row.address(place)}: “{clean_text(row.cells[place])}” says the same as an earlier heading."
                )

    def _read_label(self, meaning: str, value: str, where: str) -> None:
        if meaning == "stash":
            self.written.stash += parse_list(value, where)
        elif not value:
            return
        elif clean_text(value) != (earlier := self.labels.setdefault(meaning, clean_text(value))):
            raise Refusal(f"{where}: the {meaning} was given earlier, as “{earlier[:20]}”. A file holds one team's.")
        elif meaning == "gold":
            self.written.gold = parse_number(value, where, "gold", LARGEST_AMOUNT)
        elif meaning == "shards":
            self.written.shards = parse_number(value, where, "number of shards", 999) or 0
        elif meaning == "rating":
            self.written.rating = parse_number(value, where, "rating", 10**7)
        else:
            setattr(self.written, meaning, parse_name(value, where))

    def _places(self, meaning: str) -> list[int]:
        return [place for place, each in self.columns.items() if each == meaning]

    def _cells(self, row: TableRow, meaning: str) -> list[tuple[str, str]]:
        """The text of each, and where it is."""
        row.require_formula_results(self._places(meaning))
        return [(row.cell(place), row.address(place)) for place in self._places(meaning)]

    def _cell(self, row: TableRow, meaning: str) -> tuple[str, str]:
        return next(iter(self._cells(row, meaning)), ("", row.address()))

    def _note_unread(self, row: TableRow) -> None:
        assert self.headings
        for place in (place for place, cell in enumerate(row.cells) if cell.strip() and place not in self.columns):
            if place >= len(self.headings.cells):
                raise Refusal(f"{row.address()} has more cells than there are headings. Put quotes around any list.")
            heading = clean_text(self.headings.cells[place][:NAME_LENGTH])
            self._note(f"The column {f'“{heading}”' if heading else 'with no heading'} was not read.")

    def _read_warrior(self, row: TableRow) -> WrittenWarrior:
        self._note_unread(row)
        text, where = self._cell(row, "kind")
        kind, hired = re.subn(r"(?i)\(?\bhired sword\b\)?\s*[:-]?", " ", parse_name(text, where))
        several, kind = split_quantity(clean_text(kind))
        if kind.casefold() in NOTHING:
            raise Refusal(f"{where}: this warrior has no type.")
        count = parse_number(*self._cell(row, "count"), "count", MOST_WARRIORS)
        figures = {stat: parse_characteristic(*self._cell(row, stat), stat) for stat in STATS}
        healthy = ("alive", "fit", "ok", "active")
        status = [each for each in parse_list(*self._cell(row, "status")) if _key(each) not in healthy]
        lists = {key: [each for cell in self._cells(row, key) for each in parse_list(*cell)] for key in LISTS}
        entry = WrittenWarrior.model_validate(
            {
                "name": parse_name(*self._cell(row, "name")),
                "kind": kind,
                "role": "hired" if hired else ROLES.get(_key(self._cell(row, "role")[0]), self.role),
                "count": next(each for each in (count, several, 1) if each is not None),
                "xp": parse_number(*self._cell(row, "xp"), "XP", MOST_XP),
                "profile": {stat: figure for stat, figure in figures.items() if figure is not None},
                "may_be_a_remark": len(row.filled_cells) == 1,
                **lists,
                "injuries": lists["injuries"] + status,
            }
        )
        if not self._places("count") and several is None:
            self.numbered[-1].append((entry, parse_number(*self._cell(row, "number"), "count", 9999, least=1)))
        return entry
