"""Moving gold. Every entry is posted here."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace

from django.db.models import QuerySet, Sum

from campaigns.models import Action, LedgerEntry, LedgerReason, Match, Team
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import gc

LedgerAccount = tuple[int, str]  # a team's id, and a LedgerReason


@dataclass(frozen=True)
class AmountDue:
    """What a team should have received from a match for one reason, in total."""

    team_id: int
    reason: LedgerReason
    amount: int
    text: str = ""


def balance(team: Team) -> int:
    return team.ledger.aggregate(gold=Sum("amount"))["gold"] or 0


def require_funds(team: Team, cost: int, *, field: str | None = None) -> None:
    gold = balance(team)
    if cost > 0 and cost > gold:
        raise Refusal(f"That takes {gc(cost)} and the treasury holds {gc(gold)}: {gc(cost - gold)} short.", field=field)


def post(action: Action, team: Team, reason: LedgerReason, amount: int, text: str) -> None:
    if amount:
        team.ledger.create(action=action, match=action.match, reason=reason, amount=amount, text=text)


def spend(action: Action, team: Team, *charges: tuple[LedgerReason, int, str]) -> None:
    """Debits the charges, each a reason, a cost and the ledger's text. Refuses unless the team can afford them all."""
    require_funds(team, sum(cost for _, cost, _ in charges))
    for reason, cost, text in charges:
        post(action, team, reason, -cost, text)


def totals_by_team_and_reason(entries: QuerySet[LedgerEntry]) -> dict[LedgerAccount, int]:
    rows = entries.order_by().values_list("team", "reason").annotate(Sum("amount"))
    return {(team_id, reason): amount for team_id, reason, amount in rows}


def unpaid_dues(dues: Iterable[AmountDue], paid: Mapping[LedgerAccount, int]) -> list[AmountDue]:
    """What is due less what was paid. Anything paid that is no longer due comes back."""
    wanted = {(due.team_id, str(due.reason)): due for due in dues}
    for team_id, value in paid:
        reason = LedgerReason(value)
        wanted.setdefault((team_id, value), AmountDue(team_id, reason, 0, f"{reason.label} reversed"))
    rest = (replace(due, amount=due.amount - paid.get(key, 0)) for key, due in wanted.items())
    return [due for due in rest if due.amount]


def post_difference(action: Action, match: Match, dues: Iterable[AmountDue], against: QuerySet[LedgerEntry]) -> None:
    """Posts what is due less what was paid, so that paying, retrying and correcting are all one operation."""
    post_dues(action, match, unpaid_dues(dues, totals_by_team_and_reason(against)))


def post_dues(action: Action, match: Match | None, dues: Iterable[AmountDue]) -> None:
    LedgerEntry.objects.bulk_create(LedgerEntry(action=action, match=match, **asdict(due)) for due in dues)
