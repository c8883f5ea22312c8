"""The bet slip, and what goes with it while the book is open."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from campaigns.models import Entrant, Gear, Member, Team
from campaigns.models.base import oldest_first
from campaigns.rules.words import gc
from campaigns.views.pages import Page, wants_fragment
from wagers.book import Book, CompulsoryWager
from wagers.forms import WagerForm
from wagers.models import odds_on
from wagers.payouts import payout


def bet_slip(page: Page, book: Book, seat: Member) -> dict[str, Any]:
    is_party = page.member.is_organiser or book.entrant_of(page.member.pk)
    own = book.entrant_of(seat.pk)
    wager = book.wager_of(seat.pk) if seat.pk in book.bettor_ids else None
    compulsory_wager, least = book.compulsory_wager(own) if own else None, book.minimum_stake if own else 1
    teams = [team for team in oldest_first(seat.teams.active().with_gold()) if not own or team.pk == own.team_id]
    purses = {team: most for team, most in book.largest_stakes(teams, wager).items() if most >= least}
    entries = {
        "purse": next((each.slug for each in purses if not wager or each.pk == wager.purse_id), None),
        "backs": own.slug if own else wager and wager.backs.slug,
        "stake": wager.stake if wager else least if own else None,
    }
    form = page.form(WagerForm, **(page.request.GET.dict() if wants_fragment(page.request, "payout") else entries))
    return {
        "slip": form,
        "wager": wager,
        "compulsory_wager": compulsory_wager,
        "teams": teams,
        "purses": list(purses),
        "most": max(purses.values(), default=0),
        "saleable": _saleable(book, own) if own and compulsory_wager == CompulsoryWager.MUST_SELL else [],
        "bettors": _other_bettors(page, seat) if page.member.is_organiser else [],
        "absent": book.entrants_who(CompulsoryWager.CAN_PAY) if is_party else [],
        "selling": book.entrants_who(CompulsoryWager.MUST_SELL) if is_party else [],
        **_payout_preview(book, form, least, purses),
    }


def _other_bettors(page: Page, seat: Member) -> QuerySet[Member]:
    return page.campaign.members.filter(pk__in=page.campaign.teams.active().values("owner")).exclude(pk=seat.pk)


def _saleable(book: Book, own: Entrant) -> list[tuple[Gear, str]]:
    roster = book.rosters_short_of_gold[own.team_id]
    pieces = book.saleable_gear(own)
    return [(gear, roster.card(gear.warrior_id).warrior.name if gear.warrior_id else "Stash") for gear in pieces]


def _payout_preview(book: Book, form: WagerForm, least: int, purses: Mapping[Team, int]) -> dict[str, Any]:
    """What the stake as typed would pay, or why it would be refused."""
    try:
        stake = form.fields["stake"].clean(form["stake"].value())
    except ValidationError:
        return {}
    most = next((most for team, most in purses.items() if team.slug == form["purse"].value()), None)
    backs = next((each for each in book.entrants if each.slug == form["backs"].value()), None)
    if stake < least:
        return {"problem": f"The least that you can stake is {gc(least)}."}
    if most is not None and stake > most:
        return {"problem": f"The most that you can stake is {gc(most)}."}
    if backs is None:
        return {}
    pays = payout(stake, odds_on(backs), stake_on_top=book.match.rules.house.stake_on_top)
    return {"pays": pays, "profit": pays - stake}
