"""What a spreadsheet program saves and does not show."""

import io

from openpyxl import Workbook

from pitfighter.transfers.roster_files import parsing

HEADINGS = ["Name", "Type", "Equipment"]


def warriors_in(book):
    book.save(file := io.BytesIO())
    return parsing.parse_file(file.getvalue()).entries


def test_the_sheet_that_is_shown_is_read_before_a_hidden_one():
    book = Workbook()
    old, shown = book.active, book.create_sheet("Roster")
    for sheet, name in ((old, "Bodo"), (shown, "Odo")):
        sheet.append(HEADINGS)
        sheet.append([name, "Pit King"])
    book.active, old.sheet_state = 1, "hidden"
    assert [each.name for each in warriors_in(book)] == ["Odo"]


def test_a_windows_line_break_in_a_cell_separates_its_items():
    book = Workbook()
    book.active.append(HEADINGS)
    book.active.append(["Odo", "Pit King", "Flail_x000D_\nDagger"])
    assert list(warriors_in(book)[0].gear) == ["Flail", "Dagger"]
