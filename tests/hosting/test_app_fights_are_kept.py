"""A campaign with a house team, tips, app fights and combat rules of its own, through a backup and its own file."""

import pytest
from django.db import connection

from campaigns.models import AppFight, Campaign, Entrant, Phase
from campaigns.rules.career import Effect, EffectKind
from pitfighter.corrections.audit import audit_mismatches
from pitfighter.matches.services import app_fights, house_teams
from pitfighter.matches.services.tips import work_out_tips
from tests.app_matches import closed, dice, in_days, showing
from tests.background import exported, imported
from tests.campaigns.warbands.lists import found
from tests.hosting.disks import command
from tests.table import Table, fresh, roster

MAUL = {"name": "Maul", "category": "melee", "price": 9, "any_hero": True, "combat": [{"add": {"strength": 1}}]}


@pytest.fixture
def club(live):
    table = Table()
    table.edit_rules({"goods": {"maul_own": MAUL}})
    red, lizards = table.team("Red"), found(table, "lizardmen")
    table.add_to_career("Red Vet", Effect(EffectKind.GAINS, slug="maul_own"))
    veterans = house_teams.plan_house_team(table.campaign, "pirates", 120, dice())
    house_teams.make_house_team(table.as_organiser(), veterans=veterans)
    match = table.open_book(red, lizards, by_app=True)
    work_out_tips()
    app_fights.take_due_steps(closed(table, fresh(match)), throw=dice())
    app_fights.take_due_steps(fresh(match), in_days(1), dice())
    return table


def kept(campaign):
    """Read from the models, so that a column which the file leaves out is missed."""
    entrants = Entrant.objects.filter(match__campaign=campaign).order_by("pk")
    fights = AppFight.objects.filter(match__campaign=campaign)
    return {
        # An imported copy's fighters have new slugs.
        "fights": [[(step["kind"], step.get("words")) for step in each.record["steps"]] for each in fights],
        "tips": list(entrants.exclude(tip_wins=None).values_list("team__name", "tip_wins", "match__tip_fights")),
        "pinned": list(campaign.matches.exclude(combat_rules=None).values_list("combat_rules__text", flat=True)),
        "house": [(team.name, roster(team).rating) for team in campaign.teams.run_by_the_house()],
    }


def move_to_a_new_site(live, folder):
    command("backup", file := folder / "backup")
    connection.close()
    live.unlink()
    command("restore", file, "--moving")
    return Campaign.objects.get()


def test_its_file_and_a_backup_bring_all_of_it(live, club, tmp_path):
    before = kept(club.campaign)
    assert all(before.values())
    restored = move_to_a_new_site(live, tmp_path)
    assert kept(restored) == before
    assert list(audit_mismatches(restored)) == []
    assert kept(imported(exported(restored))) == before


def test_a_fight_that_was_showing_settles_as_it_was_fought_after_a_restore(live, tmp_path):
    table = Table()
    before = showing(table, table.team("Red"), table.team("Blue")).app_fight.record
    restored = move_to_a_new_site(live, tmp_path)
    app_fights.take_due_steps(restored.matches.get(), in_days(1))
    match = restored.matches.get()
    assert match.phase == Phase.SETTLED
    assert match.app_fight.record == before
    assert list(audit_mismatches(restored)) == []
