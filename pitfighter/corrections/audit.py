"""The audit: checks every payment against the recorded facts and what they earned, and names whatever differs."""

from collections.abc import Iterator

from django.db.models import Sum

from campaigns.models import ActionKind, Campaign, LedgerReason, Match, Team
from campaigns.rules.career import EffectKind
from campaigns.rules.words import gc
from campaigns.services import ledger
from campaigns.services.ledger import AmountDue
from pitfighter.matches.services import settlement
from wagers.fixture_services import lapsed_wagers, unposted_early_stakes
from wagers.services import amounts_due_for_wagers, wager_ledger_entries

# Wagers, a match's own payments, and an organiser's, which has nothing to be checked against.
CHECKED_ELSEWHERE = (LedgerReason.STAKE, LedgerReason.PAYOUT, LedgerReason.WINNINGS, LedgerReason.ADJUSTMENT)


def audit_mismatches(campaign: Campaign) -> Iterator[str]:
    teams = {team.pk: team for team in campaign.teams.all()}

    def in_words(due: AmountDue) -> str:
        how = "short of" if due.amount > 0 else "over"
        return f"{teams[due.team_id]}: “{due.reason.label}” in the ledger is {gc(abs(due.amount))} {how} what is due"

    for team in teams.values():
        yield from map(in_words, [*_trading_outstanding(team), *unposted_early_stakes(team.pk)])
    for wager, why in lapsed_wagers(campaign).items():
        yield f"{wager.purse}: the early wager of {wager} should have been refunded ({why.rstrip('.')})"
    for match in campaign.matches.order_by("number"):
        yield from (f"{match}, {in_words(due)}" for due in _match_outstanding(match))
        for entrant in match.entrants.all():
            for entry in settlement.outstanding_xp_entries(entrant, settlement.experience_due_by_holder(entrant)):
                how = "short of" if entry.amount > 0 else "over"
                yield f"{match}, {entrant}: {entry.warrior or entry.group} is {abs(entry.amount)} XP {how} what is due"


def _trading_outstanding(team: Team) -> list[AmountDue]:
    gear = list(team.gear.filter(bought_in__undone_in=None))
    # A team that came in a file brought its old ledger, which adds up to the gold that it started with here.
    brought = team.ledger.filter(action__verb=ActionKind.IMPORT_TEAM)
    hired = team.warriors.filter(hired_in__undone_in=None)
    dues = [
        AmountDue(
            team.pk, LedgerReason.PURSE, team.starting_gold - sum(ledger.totals_by_team_and_reason(brought).values())
        ),
        AmountDue(team.pk, LedgerReason.HIRE, -sum(warrior.fee for warrior in hired)),
        AmountDue(team.pk, LedgerReason.PURCHASE, -sum(each.paid for each in gear)),
        AmountDue(team.pk, LedgerReason.SALE, sum(each.sold_for for each in gear if each.sold)),
    ]
    rolled = team.career.in_force().filter(kind=EffectKind.GOLD, for_show=False).order_by().values_list("slug")
    dues += [AmountDue(team.pk, LedgerReason(reason), gold) for reason, gold in rolled.annotate(Sum("amount"))]
    paid = team.ledger.exclude(reason__in=CHECKED_ELSEWHERE).exclude(pk__in=brought)
    return ledger.unpaid_dues(dues, ledger.totals_by_team_and_reason(paid))


def _match_outstanding(match: Match) -> Iterator[AmountDue]:
    yield from ledger.unpaid_dues(
        amounts_due_for_wagers(match), ledger.totals_by_team_and_reason(wager_ledger_entries(match))
    )
    for entrant in match.entrants.all():
        dues = settlement.winnings_due(entrant, entrant.earnings.all())
        yield from ledger.unpaid_dues(
            dues, ledger.totals_by_team_and_reason(settlement.winnings_ledger_entries(entrant))
        )
