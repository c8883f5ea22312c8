"""What a release stored opens whole. A folder in releases/ holds what one wrote, and is never made again."""

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pydantic import TypeAdapter

from campaigns.models import Answer, Campaign, Draft, Entrant, Phase, RefereeCall
from campaigns.rules.founding import TeamPlan, review_plan
from campaigns.rules.rulebook import shipped_rules
from campaigns.services.gear import buy
from pitfighter.accounts.models import User
from pitfighter.corrections.audit import audit_mismatches
from pitfighter.matches.services import dice
from tests.background import imported
from tests.factories import UserFactory
from tests.hosting.release_files import MID_PLAY, OWN_RULES, RELEASES, figures, unpacked
from tests.hosting.site import env_with_test_database, run
from tests.hosting.state import card_description, descriptions, state
from tests.table import Table, carried, fresh, gold, roster, sequence
from tests.transfers.rosters import import_roster, read

CONTENTS = {
    "0.1.0": (4, "2 campaigns"),
    "0.1.0-mid-play": (10, "2 campaigns"),
    "0.1.0-own-rules": (4, "1 campaign"),
}


def each_release_with(name):
    folders = sorted(file.parent for file in RELEASES.glob(f"*/{name}.gz"))
    return pytest.mark.parametrize("release", folders, ids=lambda folder: folder.name)


def assert_whole(visit, release):
    campaigns = list(Campaign.objects.order_by("pk"))
    assert [line for each in campaigns for line in figures(each)] == (release / "figures.txt").read_text().splitlines()
    if (recorded := release / "state.txt").exists():
        assert [line for each in campaigns for line in state(each)] == recorded.read_text().splitlines()
    assert [line for each in campaigns for line in descriptions(each)] == unpacked(
        release, "told.txt"
    ).decode().splitlines()
    for campaign in campaigns:
        assert list(audit_mismatches(campaign)) == []
        bouts = [bout for each in campaign.tournaments.all() for bout in each.bouts.exclude(second=None)]
        assert not Answer.objects.filter(action__campaign=campaign, question="").exclude(prompt="").exists()
        organiser = visit(campaign.members.get(is_organiser=True))
        entrants = Entrant.objects.filter(match__campaign=campaign, match__phase=Phase.SETTLED).unfinished()
        rows = (*campaign.teams.all(), *campaign.matches.all(), *RefereeCall.objects.filter(match__campaign=campaign))
        for draft in Draft.objects.filter(owner__campaign=campaign):
            assert review_plan(campaign.rules, TypeAdapter(TeamPlan).validate_python(draft.plan)).problems == []
            assert visit(draft.owner).get(reverse("found", args=[campaign.slug])).status_code == 200
        for row in ("/", campaign, *rows, *entrants, *campaign.tournaments.all(), *bouts):
            assert organiser.get(row).status_code == 200


@pytest.mark.server
@each_release_with("site.sqlite3")
@pytest.mark.django_db(transaction=True)
def test_a_releases_database_opens_and_moves_to_this_kind_of_database(visit, release, tmp_path):
    (file := tmp_path / "site.sqlite3").write_bytes(unpacked(release, "site.sqlite3"))
    accounts, campaigns = CONTENTS[release.name]
    assert f"Restored {accounts} accounts and {campaigns}" in run(env_with_test_database(), "restore", file).stdout
    assert_whole(visit, release)
    assert User.objects.earliest("pk").password.startswith("pbkdf2")
    assert UserFactory(username="latest").pk > accounts


@each_release_with("league.json")
@pytest.mark.django_db
def test_a_releases_campaign_files_open(visit, release):
    for name in ("league.json", "evening.json"):
        if (release / f"{name}.gz").exists():
            imported(unpacked(release, name))
    assert_whole(visit, release)


def test_a_releases_team_file_opens(table):
    team = import_roster(table, reading := read(unpacked(RELEASES / "0.1.0", "team.json")))
    recorded = (RELEASES / "0.1.0" / "figures.txt").read_text()
    assert f"{reading.name}: {gold(team)} gc, rated {roster(team).rating}" in recorded


@each_release_with("rules.json")
def test_a_releases_rules_file_opens_and_then_a_team_from_its_list(table, visit, release):
    olga, file = visit(table.organiser), SimpleUploadedFile("rules.json", unpacked(release, "rules.json"))
    if olga.question(response := olga.send(reverse("own_content", args=[table.campaign.slug]), "upload", file=file)):
        olga.agree(response)
    reading = read(unpacked(release, "team.json"), fresh(table.campaign).rules)
    team, recorded = import_roster(table, reading), unpacked(release, "told.txt").decode()
    assert reading.notes == []
    assert f"{reading.name}: {roster(team).warband.name}, [], " in recorded
    assert [card_description(card) for card in roster(team).cards if card_description(card) not in recorded] == []
    assert f"{reading.name}: {gold(team)} gc, rated {roster(team).rating}" in (release / "figures.txt").read_text()


@pytest.mark.parametrize(
    ("release", "slug", "name"), [(MID_PLAY, "pirates", "River Pirates"), (OWN_RULES, "sea-wolves", "Sea Wolves")]
)
def test_the_address_of_a_campaigns_own_list_still_leads_to_it(visit, release, slug, name):
    campaign = imported(unpacked(release, "league.json"))
    organiser = visit(campaign.members.get(is_organiser=True))
    assert organiser.reads(f"/c/{campaign.slug}/rules/warbands/{slug}/").startswith(name)
    index = BeautifulSoup(organiser.get(f"/c/{campaign.slug}/rules/").text, "html.parser")
    links = {link.text: link["href"] for link in index.select("a[href*='/warbands/']")}
    assert links.keys() == {name, *(each.list_name for each in shipped_rules().warbands.values())}
    assert [title for title, link in links.items() if not organiser.reads(link).startswith(title)] == []


@pytest.mark.django_db
def test_a_sale_that_a_release_stored_can_be_undone_and_a_search_for_its_own_item_finished():
    table = Table(campaign=imported(unpacked(OWN_RULES, "league.json")))
    sale, bones = table.campaign.actions.get(sentence__contains="sold: Sword"), table.campaign.teams.get(name="Bones")
    before = gold(bones)
    table.undo(sale)
    assert gold(bones) == before - 5
    assert carried("Count") == ["dagger", "sword"]
    salt = Entrant.objects.get(team__name="Salt")
    table.answer(salt, (6, 6), by=table.organiser)
    assert salt.team.career.last().text == "Found for sale: Gromril boat hook, 32 gc"
    assert table.mismatches() == []


@pytest.mark.django_db
def test_a_purchase_can_be_undone_in_a_releases_campaign():
    table = Table(campaign=imported(unpacked(MID_PLAY, "league.json")))
    team = table.campaign.teams.get(name="Amended")
    table.undo(buy(table.as_organiser(), team=team, item="sword"))
    assert gold(team) == 475
    assert table.mismatches() == []


@pytest.mark.django_db
def test_dice_that_a_release_left_half_rolled_can_be_finished():
    campaign = imported(unpacked(MID_PLAY, "league.json"))
    table = Table(campaign=campaign)
    calls = list(RefereeCall.objects.filter(match__campaign=campaign, is_open=True))
    for call in calls:
        dice.roll(table.as_organiser(), **table.pending_task(call), throw=lambda sides: 3)
    assert [fresh(call).is_open for call in calls] == [False, False]
    hurt = Entrant.objects.get(team__name="Hurt")
    # An arm wound, whose second die of 1 takes the arm.
    table.answer(hurt, 1)
    assert "arm" in " ".join(hurt.match.career_entries.filter(team=hurt.team).values_list("text", flat=True)).lower()
    claim = Entrant.objects.get(team__name="Loot")
    held = roster(claim.team).shard_count
    table.answer(claim, "yes", by=table.organiser)
    assert roster(claim.team).shard_count == held + 2
    assert sequence(hurt).step != "injuries"
    assert table.mismatches() == []
