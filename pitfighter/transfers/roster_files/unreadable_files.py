"""Files that cannot be read, each refused with what to do instead."""

import re

from campaigns.rules.refusal import Refusal

PASTE = "copy the roster's text, and paste that here"
BATTLESCRIBE = f"That is a BattleScribe or New Recruit file, which cannot be read. Export it there as text, or {PASTE}."
DOCUMENT = f"That is a word processor's document, which cannot be read. Open it, {PASTE}."
SPREADSHEET = "That kind of spreadsheet cannot be read. Save it as CSV or xlsx, or copy its cells and paste them here."
OLD_OFFICE = f"That is an old Excel or Word file, which cannot be read. Save it as CSV or xlsx, or {PASTE}."
OTHER_JSON = (
    "That is not JSON that this app wrote, and another app's cannot be read. "
    f"Open the team in that app, export it as text or CSV, or {PASTE}."
)
UNKNOWN = f"That is not a kind of file that can be read. Save it as CSV or xlsx, or {PASTE}."
# A zip file holds the names of its parts as plain text, so none has to be unpacked.
IN_A_ZIP = {
    # A workbook, which can be read.
    rb"xl/work": "",
    rb"\.ros(?![a-z])": BATTLESCRIBE,
    rb"word/document|opendocument\.text": DOCUMENT,
    rb"opendocument\.spreadsheet|Index/Tables/": SPREADSHEET,
}
AT_THE_START = {
    rb"%PDF": f"That is a PDF, which cannot be read. Open it, {PASTE}. If it is a scan, type the list.",
    rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF....WEBP|....ftyp|II\*\x00|MM\x00\*": (
        "That is a picture, which cannot be read. Type the list here, with a line for each warrior."
    ),
    rb"\xd0\xcf\x11\xe0": OLD_OFFICE,
}
IN_TEXT = {
    r"\{\\rtf": DOCUMENT,
    r"(<\?xml[^>]*>\s*)?<roster\b|\{\s*\"roster\"\s*:": BATTLESCRIBE,
    r"(<\?xml[^>]*>\s*)?<(!doctype )?html": f"That is a web page, which cannot be read. Open it in a browser, {PASTE}.",
    r"<\?xml": f"That is another app's XML, which cannot be read. Open the team in that app, {PASTE}.",
    r"\[\s*\{\s*\"": OTHER_JSON,
}


def refuse_unsupported_file(content: bytes) -> None:
    found = [advice for start, advice in AT_THE_START.items() if re.match(start, content, re.DOTALL)]
    if content.startswith(b"PK\x03\x04"):
        found = [advice for name, advice in IN_A_ZIP.items() if re.search(name, content)]
    if found and found[0]:
        raise Refusal(found[0])


def refuse_unsupported_text(text: str) -> None:
    for start, advice in IN_TEXT.items():
        if re.match(start, text.lstrip()[:1000], re.IGNORECASE):
            raise Refusal(advice)
    if text.lstrip().startswith("{") and "pitfighter-" not in text:
        raise Refusal(OTHER_JSON)
