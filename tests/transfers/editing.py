"""Changing one cell of an exported campaign, and then opening the pages that it could break."""

import copy
import json
from contextlib import suppress

from django.urls import reverse

from campaigns.models import Entrant, Match, RefereeCall, Ruleset, Team, Warrior
from campaigns.rules.refusal import Refusal
from pitfighter.tournaments.models import Bout, Contender, Tournament
from pitfighter.transfers.campaign_file.tables import TABLES
from tests.background import imported

OF_A_LEAGUE = "campaign history fixtures campaign_log standings charts honours graveyard bettors wagers history_csv"
ROUTES = {
    Team: "team ledger between_matches hire armoury sell print roster_text export_team correct_team",
    Warrior: "warrior correct_warrior",
    Match: "match log report_text tv arena tracker result referee amend void",
    Entrant: "post_match",
    RefereeCall: "call",
    Tournament: "tournament",
    Contender: "contender",
    Bout: "bout",
}


def edited(file, title, number, /, **cells):
    """The file, as bytes, with these cells of that row changed. A cell can be a function of its old value."""
    file = copy.deepcopy(file)
    table = file["tables"][title]
    row = table["rows"][number - 1]
    for column, value in cells.items():
        place = table["columns"].index(column)
        row[place] = value(row[place]) if callable(value) else value
    return json.dumps(file).encode()


def rows_in(file, title):
    table = file["tables"][title]
    return [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]


def random_edit(file, random):
    """A table, a row's number, a column and a value that might well be accepted for it."""
    filled = {title: table for title, table in file["tables"].items() if table["rows"]}
    columns = [(title, column) for title, table in filled.items() for column in table["columns"]]
    title, column = random.choice(columns)
    cells = [row[column] for row in rows_in(file, title)]
    number = random.randint(1, len(cells))
    field = TABLES[title].fields[column]
    others = [*cells, *(value for value, _ in field.flatchoices)] if random.random() < 0.4 else []
    others = [each for each in others if each != cells[number - 1]]
    return title, number, column, random.choice(others) if others else _changed(cells[number - 1], random)


def _changed(value, random):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return random.choice([None, 0, -1, value + 1, value - 1, 30_000])
    if isinstance(value, str):
        return random.choice(["", "nobody"])
    if not value:
        return random.choice([1, 2, ["nobody"]])
    value = copy.copy(value)
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if random.random() < 0.25:
        del value[key]
    else:
        value[key] = _changed(value[key], random)
    return value


def broken_pages(visit, file, title, number, column, value):
    """None if the edited file is refused."""
    with suppress(Refusal):
        campaign = imported(edited(file, title, number, **{column: value}))
        organiser = visit(campaign.members.get(is_organiser=True))
        organiser.raise_request_exception = False
        answers = {url: organiser.get(url) for url in _pages(campaign, title, number)}
        return {url: answer.exc_info for url, answer in answers.items() if answer.status_code >= 500}
    return None


def _pages(campaign, title, number):
    table = TABLES[title]
    rows = (
        table.model.objects.filter(**{table.path: campaign.pk}).order_by("pk")[number - 1 : number]
        if table.path
        else []
    )
    near = {each for row in rows for each in _around(row, 3)}
    near |= {each for row in near if isinstance(row, Match) for each in (*row.entrants.all(), *row.calls.all())}
    near |= {each for row in near if isinstance(row, Tournament) for each in row.bouts.all()}
    near |= {row.entries.last() for row in near if isinstance(row, Team)}
    routes = OF_A_LEAGUE if campaign.game == "mordheim" else "campaign campaign_log"
    yield from ("/", *(reverse(route, args=[campaign.slug]) for route in routes.split()))
    for row in near:
        yield from (reverse(route, args=[row.slug]) for route in ROUTES.get(type(row), "").split())


def _around(row, steps):
    """The row, and those that it refers to."""
    yield row
    for field in row._meta.concrete_fields if steps else ():
        if field.related_model and field.related_model is not Ruleset and (other := getattr(row, field.name)):
            yield from _around(other, steps - 1)
