"""A fight that the app played outlives the engine, and travels in its campaign's file."""

import json
from pathlib import Path

import pytest
from django.urls import reverse

from campaigns.models import AppFight, Phase
from campaigns.rules.refusal import Refusal
from campaigns.rules.stored_fight import LONGEST_RECORD
from pitfighter.matches.services import app_fights
from pitfighter.transfers.campaign_file.tables import swap_slugs
from tests.app_matches import closed, in_days, settled, showing
from tests.background import exported, imported
from tests.table import fresh
from tests.transfers.editing import edited

# Red v Blue, as version 1 of the record stored it. It is never made again.
STORED = Path(__file__).with_name("stored_fight_1.json")


def commentary(match):
    return [step["words"] for step in match.app_fight.record["steps"]]


def outcomes(match):
    return list(match.entrants.values_list("team__name", "outcome"))


def test_a_settled_fight_comes_through_a_file_whole_and_without_its_seed(table, red, blue):
    match = settled(table, red, blue, d6s=(1, 2))
    copy = imported(file := exported(table.campaign))
    assert exported(copy) == file
    assert commentary(copy.matches.get()) == commentary(match)
    assert [secret for secret in (match.app_fight.seed, match.fighters.first().slug) if secret in file.decode()] == []


def test_a_match_that_was_being_shown_has_the_same_fight_and_result_in_the_copy(table, red, blue):
    match = showing(table, red, blue)
    copy = imported(exported(table.campaign)).matches.get()
    assert (copy.phase, copy.blows.count()) == (Phase.APP_FIGHT, 0)
    for each in (match, copy):
        app_fights.take_due_steps(each, in_days(1))
    assert commentary(copy) == commentary(match)
    assert outcomes(copy) == outcomes(match)
    assert fresh(copy).phase == Phase.SETTLED


def test_a_match_whose_book_had_only_just_closed_is_fought_in_the_copy(table, red, blue):
    seed = closed(table, table.open_book(red, blue, by_app=True)).app_fight.seed
    copy = imported(exported(table.campaign)).matches.get()
    app_fights.take_due_steps(copy)
    assert fresh(copy).app_fight.seed != seed


def test_a_showing_that_could_never_settle_is_refused(table, red, blue):
    showing(table, red, blue)
    file = json.loads(exported(table.campaign))
    with pytest.raises(Refusal, match="app_fights, row 1: The result names somebody who is not in the line-ups"):
        imported(
            edited(file, "app_fights", 1, text=lambda text: json.dumps(json.loads(text) | {"infected": ["nobody"]}))
        )


def test_an_edited_record_is_refused(table, red, blue):
    settled(table, red, blue)
    file = json.loads(exported(table.campaign))

    def with_step(**fields):
        def change(text):
            record = json.loads(text)
            record["steps"][1] |= fields
            return json.dumps(record)

        return change

    for text, fault in (
        ("{}", "not the record of a fight"),
        (" " * (LONGEST_RECORD + 1), "at most"),
        (with_step(who="nobody"), "somebody who did not fight"),
        (with_step(kind="dance"), "no known kind"),
        (with_step(path=[[0, 999]]), "outside the arena"),
    ):
        with pytest.raises(Refusal, match=fault):
            imported(edited(file, "app_fights", 1, text=text))


def test_a_record_of_version_1_is_still_imported_and_replayed_without_the_engine(table, red, blue, visit, monkeypatch):
    match = settled(table, red, blue)
    stored = json.loads(text := STORED.read_text())
    slugs = {str(each): each.slug for each in (*match.entrants.all(), *match.fighters.all())}
    named = [each for side in stored["sides"] for each in (side, *side["fighters"])]
    AppFight.objects.update(text=swap_slugs(text, {each["slug"]: slugs[each["name"]] for each in named}))
    monkeypatch.delattr("campaigns.rules.simulation.match_fight.record_fight")
    copy = imported(exported(table.campaign))
    reader, replay = visit(copy.members.first()), reverse("replay", args=[copy.matches.get().slug])
    turns = sum(step["kind"] == "turn" for step in stored["steps"])
    page = " ".join(reader.reads(f"{replay}?turn={turn + 1}") for turn in range(turns))
    told = [step["words"] for step in stored["steps"] if step.get("wounds") or step["kind"] == "end"]
    assert len(told) > 2
    assert [words for words in told if words not in page] == []
