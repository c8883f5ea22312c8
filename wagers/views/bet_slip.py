"""The bet slip, on a fixture or in a match's book, and what goes with it while the book is open."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from campaigns.cache import cached
from campaigns.models import Entrant, Gear, Match, Member, Team
from campaigns.models.base import oldest_first
from campaigns.models.match import BEFORE_THE_BOOK_CLOSES
from campaigns.rules.schema import HouseRules
from campaigns.rules.words import gc
from campaigns.views.pages import Page, wants_fragment
from wagers.book import Book, CompulsoryWagerStatus, unstaked_entrants
from wagers.fixture_book import FixtureBook
from wagers.forms import BaseWagerForm, FixtureWagerForm, WagerForm
from wagers.limits import stake_limits
from wagers.models import FixtureWager, Wager, price_on
from wagers.payouts import Price, break_even_percent
from wagers.tips import TeamTip, Tip


class BackableTeam(NamedTuple):
    """A team that can be backed, and the slug that the form sends for it."""

    slug: str
    team: Team
    # None until a fair bookmaker has priced the fixture.
    price: Price | None
    tip: TeamTip | None


def bet_slip_context(page: Page, book: Book, seat: Member, tip: Tip | None = None) -> dict[str, Any]:
    match, own = book.match, book.entrant_of(seat.pk)
    is_party = page.member.is_organiser or book.entrant_of(page.member.pk)
    wager = book.wager_of(seat.pk) if seat.pk in book.bettor_ids else None
    compulsory_wager = book.compulsory_wager_status(own) if own else None
    teams = [team for team in oldest_first(seat.teams.active().with_gold()) if not own or team.pk == own.team_id]
    spare = None if match.is_exhibition else _spare_gold(teams, wager, [] if own else _unstaked(page, teams), match)
    choices = [_choice(each.slug, each.team, price_on(each, match), tip) for each in book.entrants]
    absent = book.entrants_with_status(CompulsoryWagerStatus.CAN_PAY) if is_party else []
    return {
        **_slip(page, WagerForm, match.core_rules.house, choices, seat, wager, teams, spare),
        "compulsory_wager": compulsory_wager,
        "saleable": _saleable(book, own) if own and compulsory_wager == CompulsoryWagerStatus.MUST_SELL else [],
        "bettors": _other_bettors(page, seat) if page.member.is_organiser else [],
        "absent": absent,
        "own_stake_missing": book.entrant_of(page.member.pk) in absent,
        "selling": book.entrants_with_status(CompulsoryWagerStatus.MUST_SELL) if is_party else [],
    }


def fixture_slip_context(
    page: Page, book: FixtureBook, prices: Mapping[Team, Price], tip: Tip | None, seat: Member, teams: Sequence[Team]
) -> dict[str, Any]:
    """`teams` are the seat's active ones, with their gold."""
    own, wager = book.team_of(seat.pk), book.wager_of(seat.pk)
    teams = [team for team in teams if not own or team == own]
    spare = _spare_gold(teams, wager, unstaked_entrants(teams), book.match)
    choices = [_choice(team.slug, team, prices.get(team), tip) for team in book.teams]
    return _slip(page, FixtureWagerForm, book.house_rules, choices, seat, wager, teams, spare)


def _choice(slug: str, team: Team, price: Price | None, tip: Tip | None) -> BackableTeam:
    return BackableTeam(slug, team, price, tip.for_team(team.slug, price) if tip and price else None)


def _slip(
    page: Page,
    kind: type[BaseWagerForm],
    house: HouseRules,
    choices: Sequence[BackableTeam],
    seat: Member,
    wager: Wager | FixtureWager | None,
    teams: Sequence[Team],
    spare: Mapping[int, int] | None,
) -> dict[str, Any]:
    """`spare` is each team's gold to bet with, or None where the stakes are for show."""
    own = next((choice for choice in choices if choice.team.owner_id == seat.pk), None)
    least, most = stake_limits(house, is_owner=bool(own))
    largest = {team: most if spare is None else min(most, spare[team.pk]) for team in teams}
    purses = {team: stake for team, stake in largest.items() if stake >= least}
    entries = {
        "purse": next((each.slug for each in purses if not wager or each.pk == wager.purse_id), None),
        "backs": own.slug if own else wager and wager.backs.slug,
        "stake": wager.stake if wager else least if own else None,
    }
    form = page.form(kind, **(page.request.GET.dict() if wants_fragment(page.request, "payout") else entries))
    return {
        "slip": form,
        "house": house,
        "choices": choices,
        "own_choice": own,
        "wager": wager,
        "teams": teams,
        "purses": list(purses),
        "most": max(purses.values(), default=0),
        **_payout_preview(choices, form, least, purses),
    }


def _unstaked(page: Page, teams: Sequence[Team]) -> list[Entrant]:
    """Most spectators have no match coming, which one shared list can tell them all."""
    campaign = page.campaign

    def read() -> set[int]:
        coming = Entrant.objects.filter(match__campaign=campaign, match__phase__in=BEFORE_THE_BOOK_CLOSES)
        return set(coming.values_list("team", flat=True))

    busy = cached(campaign, "teams-with-a-match-coming", campaign.matches_revision, read)
    return unstaked_entrants(teams) if any(team.pk in busy for team in teams) else []


def _spare_gold(
    teams: Sequence[Team], wager: Wager | FixtureWager | None, unstaked: Sequence[Entrant], match: Match | None
) -> dict[int, int]:
    """By team id: its gold and the stake that a new wager would replace, less what its other matches will need."""
    spare = {team.pk: team.gold + (wager.stake if wager and wager.purse_id == team.pk else 0) for team in teams}
    for entrant in unstaked:
        if entrant.match != match:
            spare[entrant.team_id] -= entrant.match.core_rules.house.owner_minimum
    return spare


def _other_bettors(page: Page, seat: Member) -> QuerySet[Member]:
    owners = page.campaign.teams.active().values("owner")
    return page.campaign.members.people().filter(pk__in=owners).exclude(pk=seat.pk)


def _saleable(book: Book, own: Entrant) -> list[tuple[Gear, str]]:
    roster = book.rosters_short_of_gold[own.team_id]
    pieces = book.saleable_gear(own)
    return [(gear, roster.card(gear.warrior_id).warrior.name if gear.warrior_id else "Stash") for gear in pieces]


def _payout_preview(
    choices: Sequence[BackableTeam], form: BaseWagerForm, least: int, purses: Mapping[Team, int]
) -> dict[str, Any]:
    """What the stake as typed would pay, or why it would be refused."""
    try:
        stake = form.fields["stake"].clean(form["stake"].value())
    except ValidationError:
        return {}
    most = next((most for team, most in purses.items() if team.slug == form["purse"].value()), None)
    backs = next((each for each in choices if each.slug == form["backs"].value()), None)
    if stake < least:
        return {"problem": f"The least that you can stake is {gc(least)}."}
    if most is not None and stake > most:
        return {"problem": f"The most that you can stake is {gc(most)}."}
    if backs is None:
        return {}
    if backs.price is None:
        return {"unpriced": True}
    pays = backs.price.payout(stake)
    chance = break_even_percent(stake, pays) if pays > stake else None
    return {"quoted": True, "pays": pays, "profit": pays - stake, "break_even": chance, "backed_tip": backs.tip}
