import json

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.models.base import new_token
from campaigns.rules.refusal import Refusal
from campaigns.services import hiring, people
from pitfighter.accounts.models import User
from pitfighter.corrections.audit import audit_mismatches
from pitfighter.league.services import public_links, seasons
from pitfighter.matches.ringside import tracker
from pitfighter.matches.ringside.call_details import CallDetails
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.referee import make_call
from pitfighter.transfers.campaign_file.tables import TABLES
from tests.background import exported, imported, work
from tests.table import fresh, sequence


def test_every_table_of_the_game_is_in_the_file():
    stored = {model for model in apps.get_models() if model._meta.app_label in ("campaigns", "wagers", "tournaments")}
    assert {model.__name__ for model in stored - {table.model for table in TABLES.values()}} == {"Draft"}


def test_a_campaign_in_mid_play_exports_imports_and_exports_the_same_and_carries_on(table, red, blue, green):
    table.set_house_rules(owner_maximum=50)
    hiring.hire(table.by(green), team=green, unit="ogre-bodyguard")
    table.amend(table.play(red, blue), red, wounds=[("Blue Lad", "Red Lad")])
    table.roll_harmlessly(blue)
    seasons.close_season(table.as_organiser())
    ours, theirs = table.settle(table.start_fight(red, blue), blue, out={"Red Vet": "Blue King", "Red Lad": None})
    table.answer(ours, 3, (6, 1))
    table.finish(theirs)
    match = table.start_fight(blue, green)
    striker, victim = (match.fighters.get(name=name).slug for name in ("Blue King", "Green Vet"))
    tracker.record_blow(table.by(blue), match=match, striker=striker, victim=victim, stance="stunned")
    make_call(table.by(blue), match=match, details=CallDetails(who=striker, foe=victim))

    file = exported(table.campaign)
    copy = imported(file)
    assert exported(copy) == file
    assert [(t.name, t.gold, t.rating) for t in copy.teams.with_gold().with_rating()] == [
        (t.name, t.gold, t.rating) for t in table.campaign.teams.with_gold().with_rating()
    ]
    assert [(seat.name, seat.is_guest) for seat in copy.members.all()][:2] == [("Olga", False), ("Red", True)]
    assert copy.teams.get(name="Blue").captives.get().name == "Red Vet"
    assert [words for _, words in FightLog.for_match(copy.matches.first()).commentary] == [
        w for _, w in FightLog.for_match(match).commentary
    ]
    rolling = copy.teams.get(name="Red").entries.last()
    assert sequence(rolling).next_question().task.title == "Injury: Red Lad"
    table.answer(rolling, 1, by=copy.members.first())
    assert list(audit_mismatches(copy)) == []


def test_the_file_holds_no_account_address_token_or_link(visit, table, red):
    User.objects.update(email="someone@example.org")
    people.add_guest(table.as_organiser(), name="Guest")
    people.offer_seat(table.as_organiser(), seat=table.campaign.members.last(), on=True)
    public_links.set_public_link(table.as_organiser(), on=True)
    public_links.set_tv_link(table.as_organiser(), on=True)
    campaign, user, url = (
        fresh(table.campaign),
        table.organiser.user,
        reverse("export_campaign", args=[table.campaign.slug]),
    )
    file = visit(table.organiser).get(url).getvalue().decode()
    links = campaign.invite_token, campaign.tv_token, campaign.public_token
    secrets = [*links, campaign.members.last().claim_token, table.last_action.key]
    assert not [each for each in (*secrets, user.password, user.username, "example.org", red.slug) if each in file]
    assert visit(red).get(url).status_code == 403


def test_a_double_tap_brings_in_one_campaign(visit, table, red):
    phone, key, file = visit(red), new_token(), exported(table.campaign)
    for _ in range(2):
        phone.post(reverse("import_campaign"), {"file": SimpleUploadedFile("c.json", file), "key": key})
    work()
    assert Campaign.objects.count() == 2


def test_a_damaged_file_names_the_place_and_imports_nothing(table, red, blue):
    table.play(red, blue)
    file = exported(table.campaign)
    for title, column, value, message in [
        ("ledger", "amount", 501, "books do not balance. Red: “Starting gold” in the ledger is 1 gc over"),
        ("ledger", "amount", "500", "ledger, row 1, amount: Input should be a valid integer"),
        ("ledger", "amount", 0, "ledger: its rows contradict"),
        ("gear", "team", 9, "gear, row 1, team: it refers to a row that is not in the file"),
        ("matches", "phase", "over", "matches, row 1, phase"),
        ("matches", "layout", {"length": 10**6}, "matches, row 1, layout"),
        ("warriors", "hired_as", {}, "warriors, row 1, hired_as.slug"),
        ("members", "name", "A\0", "members, row 1, name"),
        ("teams", "warband", "nobody", "teams, row 1: it, or a row that goes with it, names"),
        ("rulesets", "text", "{}", "matches, row 1: it, or a row that goes with it, names"),
    ]:
        content = json.loads(file)
        rows = content["tables"][title]
        rows["rows"][0][rows["columns"].index(column)] = value
        with pytest.raises(Refusal, match=message):
            imported(json.dumps(content).encode())
    for content, message in [
        (file[:900], "cut short"),
        (bytes(130_000_001), "130 MB"),
        (b"[" * 9_000_000, "values"),
    ]:
        with pytest.raises(Refusal, match=message):
            imported(content)
    assert Campaign.objects.visible().count() == 1


def test_the_form_leads_to_a_progress_bar_and_then_to_the_campaign(visit, table, red):
    phone, file = visit(red), SimpleUploadedFile("c.json", exported(table.campaign))
    job = phone.post(reverse("import_campaign"), {"file": file, "key": new_token()}).url
    assert "<progress" in phone.get(job).text
    work()
    assert "Sump Street is here" in phone.reads(phone.get(job, follow=True))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"format":"pitfighter-team","version":2,"name":"Red"}', "That is one team's file"),
        (b'{"format":"pitfighter-campaign","version":99,"photos":[]}', "upgrade this one"),
        (b'{"name":"Red"}', "not a file that this app wrote"),
        (b"Name,Type", "its JSON is broken"),
    ],
)
def test_another_kind_of_file_is_refused_on_the_form(visit, red, content, cause):
    phone, sent = visit(red), {"file": SimpleUploadedFile("c.json", content), "key": new_token()}
    assert cause in phone.reads(phone.post(reverse("import_campaign"), sent))
