"""A calculator is corrected after a match has been settled by it."""

import json
from dataclasses import replace

import pytest

from campaigns.models import Earning, Entrant, LedgerEntry, LedgerReason, team
from campaigns.rules import experience
from campaigns.rules.experience import ExperienceAward
from campaigns.rules.refusal import Refusal
from campaigns.services import gear
from pitfighter.corrections.audit import audit_mismatches
from pitfighter.matches.services import settlement
from tests.background import exported, imported
from tests.hosting.release_files import MID_PLAY, unpacked
from tests.table import gold, sheet
from wagers import payouts


@pytest.fixture
def correct(monkeypatch):
    """From then on there is 1 XP, 1 gc of winnings and 1 gc of each payout more, and gear sells for nothing."""
    award, winnings, payout = experience.experience_award, settlement.match_winnings, payouts.payout

    def more_winnings(*figures, **facts):
        return replace(old := winnings(*figures, **facts), gold=old.gold + 1)

    def correct():
        monkeypatch.setattr(
            experience, "experience_award", lambda *given: ExperienceAward((*award(*given).parts, ("turned up", 1)))
        )
        monkeypatch.setattr(settlement, "match_winnings", more_winnings)
        monkeypatch.setattr(payouts, "payout", lambda *given, **rule: payout(*given, **rule) + 1)
        monkeypatch.setattr(team, "resale_price", lambda listed: 0)

    return correct


@pytest.fixture
def match(table, red, blue, correct):
    """Red won, with 5 gc at 1-5. Each rolled 3 for winnings, so they have 410 gc and Blue 375."""
    match = table.play(red, blue)
    correct()
    return match


def xp():
    return [sheet(name).xp for name in ("Red King", "Red Vet", "Blue King")]


def test_the_match_keeps_its_figures_its_report_and_its_file(table, red, match, visit):
    assert gold(red) == 410
    assert xp() == [22, 10, 21]
    assert table.mismatches() == []
    report = visit(red).reads(match)
    assert "40 gc" in report
    assert "41 gc" not in report
    assert "Red 5 gc paid 25 gc" in report
    assert list(audit_mismatches(imported(exported(table.campaign)))) == []


def test_the_next_match_is_settled_by_the_new_calculators(table, red, blue, match):
    table.play(red, blue)
    assert gold(red) == 410 - 5 + 26 + 41
    assert xp() == [25, 13, 23]


def test_an_amendment_works_out_again_only_what_it_changes(table, red, blue, match):
    table.amend(match, red, wounds=[("Red Vet", "Blue King")], dice={blue: 4})
    assert gold(red) == 410
    assert gold(blue) == 375 - 30 + 41
    assert xp() == [22, 8 + 4, 21]


def test_a_wager_that_an_amendment_turns_into_a_winner_pays_what_it_promised(table, blue, match):
    table.amend(match, blue)
    assert blue.ledger.get(reason=LedgerReason.PAYOUT).amount == 25


@pytest.mark.parametrize("voided", [True, False], ids=["voided", "amended"])
def test_a_match_that_is_put_back_as_it_was_pays_what_it_did(table, red, blue, match, voided):
    table.void(match) if voided else table.amend(match, blue)
    table.amend(match, red)
    assert gold(red) == 410
    assert gold(blue) == 375
    assert xp() == [22, 10, 21]


def test_a_sale_stands_at_the_price_that_it_fetched(table, red, correct):
    gear.buy(table.by(red), team=red, item="sword")
    gear.sell(table.by(red), team=red, gear=red.gear.get(item="sword"))
    correct()
    assert gold(red) == 345
    assert table.mismatches() == []


@pytest.mark.parametrize(
    ("rows", "field", "fault"),
    [
        (
            LedgerEntry.objects.filter(reason=LedgerReason.WINNINGS),
            "amount",
            "“Match winnings” in the ledger is 1 gc over",
        ),
        (
            LedgerEntry.objects.filter(reason=LedgerReason.PAYOUT),
            "amount",
            "“Winning wager” in the ledger is 1 gc over",
        ),
        (Earning.objects.filter(facts__startswith="xp"), "amount", "Red King is 1 XP short"),
        (Entrant.objects.all(), "winnings_die", "“Match winnings” in the ledger is 11 gc short"),
    ],
    ids=["winnings", "payout", "xp", "die"],
)
def test_a_figure_that_was_tampered_with_is_still_caught(table, match, rows, field, fault):
    row = rows.first()
    rows.filter(pk=row.pk).update(**{field: getattr(row, field) + 1})
    assert [fault in each for each in table.mismatches()] == [True]
    row.save()


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("title", "column", "kind"),
    [("ledger", "reason", "winnings"), ("ledger", "reason", "payout"), ("careers", "kind", "match-xp")],
)
def test_a_version_1_file_that_was_tampered_with_is_still_refused(correct, title, column, kind):
    correct()
    file = json.loads(unpacked(MID_PLAY, "league.json"))
    columns, rows = file["tables"][title]["columns"], file["tables"][title]["rows"]
    next(row for row in rows if row[columns.index(column)] == kind)[columns.index("amount")] += 1
    with pytest.raises(Refusal, match="books do not balance"):
        imported(json.dumps(file).encode())
