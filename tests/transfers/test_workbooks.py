"""Cells as different programs write them."""

import io
import zipfile

import pytest

from campaigns.rules.refusal import Refusal
from pitfighter.transfers.roster_files import xlsx
from tests.transfers.oversized import FIRST_STRING, MAIN, ROSTER, workbook


def cells(content):
    ((_, rows),) = xlsx.read_sheets(content, 10)
    return {row.number: row.cells for row in rows}


def rewritten(content, change):
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part).decode()))
    return out.getvalue()


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<c><v>3</v></c>", "3"),
        ("<c><v>3.0</v></c>", "3"),
        ("<c><v>2.9999999999999996</v></c>", "3"),
        ('<c t="n"><v>-1.5E1</v></c>', "-15"),
        ('<c t="b"><v>1</v></c>', "True"),
        ('<c t="str"><f>A9</f><v>Axe &amp; net</v></c>', "Axe & net"),
        ('<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"),
        ('<c t="inlineStr">\n <is>\n  <t>Odo</t>\n </is>\n</c>', "Odo"),
    ],
)
def test_each_kind_of_value_reads_as_it_is_shown(cell, text):
    assert cells(workbook(f"<row>{cell}</row>")) == {1: [text]}


def test_text_in_several_styles_is_joined_without_its_guide_to_pronunciation():
    string = "<si><r><rPr><b/></rPr><t>Mad </t></r><r><t>Odo</t></r><rPh><t>oh-doh</t></rPh></si>"
    assert cells(workbook(f"<row>{FIRST_STRING}</row>", strings=string)) == {1: ["Mad Odo"]}


def test_a_row_or_cell_with_no_place_of_its_own_follows_the_last():
    rows = '<row r="4"><c r="B4"><v>1</v></c><c><v>2</v></c></row><row><c><v>3</v></c></row>'
    assert cells(workbook(rows)) == {4: ["", "1", "2"], 5: ["3", "", ""]}


def test_tags_may_have_a_prefix_and_parts_a_full_path():
    def prefixed(xml):
        if "<worksheet" not in xml:
            return xml.replace('Target="sheet.xml"', 'Target="/xl/sheet.xml"')
        return xml.replace("<", "<x:").replace("<x:/", "</x:").replace(f'xmlns="{MAIN}', f'xmlns:x="{MAIN}')

    assert cells(rewritten(workbook(), prefixed)) == {1: ["Name", "Type"], 2: ["Odo", "Pit King"]}


@pytest.mark.parametrize(
    "rows",
    [f"<row>{FIRST_STRING}</row>", '<row r="inf"/>', '<row><c r="?"/></row>', "<row><c><v>x</v></c></row>", "<row>"],
)
def test_a_damaged_sheet_is_called_that(rows):
    with pytest.raises(Refusal, match="damaged"):
        cells(workbook(ROSTER + rows))


def test_no_changed_byte_is_a_server_error():
    whole, outcomes = workbook(), set()
    for place in range(len(whole)):
        for byte in (0, 1, 255):
            try:
                outcomes.add(len(list(xlsx.read_sheets(whole[:place] + bytes([byte]) + whole[place + 1 :], 10))))
            except Refusal as refusal:
                outcomes.add(str(refusal))
    assert outcomes == {1, xlsx.DAMAGED}
