"""The result form. Its fields are named after the fighters, so it reads them itself.

`wounds-VICTIM` holds `STRIKER:COUNT` for each opponent who wounded him. `out-VICTIM` holds whoever took him out,
or `nobody`. `outside` lists those who never entered, and `infected` those who caught Nurgle's Rot.
`broken-OWNER` holds the item of each weapon of his that was destroyed.
"""

import re

from django.http import QueryDict

from campaigns.forms import fields
from campaigns.forms.base import PageForm
from campaigns.rules.refusal import Refusal
from pitfighter.matches.reported_result import ReportedResult

DRAW, NOBODY = "draw", "nobody"


class ResultForm(PageForm):
    winner = fields.CharField(error_messages={"required": "Say who won, or that it was a draw."})
    rule = fields.BooleanField(required=False)

    def result(self) -> ReportedResult:
        return result_from_form_data(self.data, strict=True)


def result_from_form_data(data: QueryDict, *, strict: bool = False) -> ReportedResult:
    wounds, out = {}, {}
    broken: dict[str, list[str]] = {}
    for name, values in data.lists():
        kind, _, victim = name.partition("-")
        for value in filter(None, values):
            if kind == "out":
                out[victim] = None if value == NOBODY else value
            elif kind == "broken":
                broken[victim] = sorted(filter(None, values))
            elif kind == "wounds" and (blow := re.fullmatch(r"(\w+):([0-9]{1,3})", value)):
                wounds[blow[1], victim] = int(blow[2])
            elif kind == "wounds" and strict:
                raise Refusal("A number of wounds must be a small whole number.")
    winner = data.get("winner", "")
    outside, infected = data.getlist("outside"), data.getlist("infected")
    return ReportedResult(None if winner == DRAW else winner, wounds, out, outside, infected, broken)
