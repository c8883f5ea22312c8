"""An import stores what its preview showed, and the preview says what will become of the team."""

import pytest
from django.urls import reverse

from campaigns.models import Team
from campaigns.rules.refusal import Refusal
from campaigns.services.roster_import import import_team
from pitfighter.transfers import team_export
from tests.table import card, gold, roster, sheet
from tests.transfers.rosters import import_roster, read

KING = "Team,Eels\nName,Type,Injuries\nOdo,Pit King,Madness\nBodo,Pit Veteran,"
UNDEAD = "Team,Damp\nWarband,Undead\nName,Type,Skills\nIgor,Dreg,{}\nShamblers,2 Zombies,\n"
DISSOLVES = "With no Vampire or Necromancer to lead it, this team would dissolve"


@pytest.fixture
def phone(visit, table):
    return visit(table.organiser)


@pytest.fixture
def preview(phone, table):
    return lambda text: phone.post(reverse("import_team", args=[table.campaign.slug]), {"pasted": text})


def test_an_injurys_further_roll_is_asked_for_and_the_answer_comes_in(phone, preview):
    page = preview(KING)
    assert "Odo: MadnessNot known: it has no effect1–3: Stupidity4–6: Frenzy" in phone.reads(page)
    redrawn = phone.form(page, "import").send(**{"injury-0-0": "4"})
    phone.form(redrawn, "import").send(bring_in="yes")
    assert sheet("Odo").injury_count("frenzy") == 1


def test_made_up_names_come_in_as_previewed(phone, preview):
    page = preview("Team,Eels\nUnit,Qty\nPit King,1\nPursuer,2")
    phone.form(page, "import").send(bring_in="yes")
    team = roster(Team.objects.get())
    assert [each.name for each in (team.leader.warrior, *team.groups)] == [
        party.name for party in page.context["imported"].groups
    ]


def test_a_choice_that_was_never_redrawn_is_shown_before_it_comes_in(phone, preview):
    refused = phone.form(preview(KING), "import").send(bring_in="yes", gold=7, **{"unit-pit-fighters-1": "pursuer"})
    assert "The preview now follows your changes" in phone.reads(refused)
    assert Team.objects.count() == 0
    phone.form(refused, "import").send(bring_in="yes")
    assert sheet("Bodo").unit.slug == "pursuer"
    assert gold(Team.objects.get()) == 7


def test_rules_that_changed_after_the_preview_are_shown_before_the_team_comes_in(phone, preview, table):
    old_tab = phone.form(preview("Name,Type,Gear\nOdo,Pit King,Flail"), "import")
    table.edit_rules({"goods": {"flail": {"name": "Flail", "price": 30, "category": "melee"}}})
    refused = old_tab.send(bring_in="yes", name="Conger")
    assert "rules have changed" in phone.reads(refused)
    assert Team.objects.count() == 0
    phone.form(refused, "import").send(bring_in="yes")
    assert Team.objects.get().name == "Conger"
    assert card("Odo").bought_gear[0].listed_price == 30


def test_rules_that_change_between_the_reading_and_the_lock_stop_the_import(table):
    reading = read(KING)
    actor = table.as_organiser(rules=None, team=reading.content)
    table.set_house_rules(owner_minimum=6)
    with pytest.raises(Refusal, match="rules have changed"):
        import_team(actor, owner=table.organiser, imported=reading, name="Eels", gold=0, colour="ash", emblem="key")


@pytest.mark.parametrize("skills", ["", "Leader"])
def test_undead_with_nobody_to_lead_them_are_refused(phone, preview, skills):
    page = preview(UNDEAD.format(skills))
    assert DISSOLVES in phone.reads(page)
    assert 'name="bring_in"' not in page.text
    phone.form(page, "import").send(bring_in="yes")
    assert not Team.objects.exists()


def test_correcting_the_matching_gives_the_undead_their_leader(phone, preview):
    page = preview(UNDEAD.format("") + "Vlad,Count,")
    redrawn = phone.form(page, "import").send(**{"unit-undead-2": "vampire"})
    phone.form(redrawn, "import").send(bring_in="yes")
    assert sheet("Vlad").is_leader


def test_the_export_of_a_team_that_could_never_play_is_refused(table):
    file = team_export.team_file_json(roster(import_roster(table, read(UNDEAD.format("") + "Morbo,Necromancer,"))))
    with pytest.raises(Refusal, match=DISSOLVES):
        import_roster(table, read(file.replace('"slug": "necromancer"', '"slug": "dreg"')), "Copy")


def test_a_team_of_nobody_is_refused(phone, preview):
    left_out = {f"unit-pit-fighters-{place}": "left-out" for place in (0, 1)}
    redrawn = phone.form(preview(KING), "import").send(**left_out)
    assert "It cannot be brought in. Every warrior has been left out" in phone.reads(redrawn)
    phone.form(redrawn, "import").send(bring_in="yes")
    assert not Team.objects.exists()


@pytest.mark.parametrize(
    ("text", "warning", "heirs", "fit"),
    [
        (UNDEAD.format("") + "Morbo,Necromancer,", "A hero must take over", 1, 4),
        ("Team,Eels\nName,Type\nEels,2 Pursuers", "The first that it hires or promotes will be its leader", 0, 2),
        ("Team,Eels\nName,Type,Skills\nOdo,Pit King,Misses next game", "Nobody in the team is fit to fight", 0, 0),
        ("Team,Eels\nName,Type\nMisha,Trained Bear", "Nobody in the team is fit to fight", 0, 0),
    ],
)
def test_a_team_that_is_not_ready_to_fight_is_told_so_and_comes_in(phone, preview, text, warning, heirs, fit):
    page = preview(text)
    assert warning in phone.reads(page)
    phone.form(page, "import").send(bring_in="yes")
    team = roster(Team.objects.get())
    assert len(team.succession.heirs) == heirs
    assert len(team.fit_cards) == fit
