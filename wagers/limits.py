"""Who may back whom, and with how much. It is the same on a fixture as in a match's book."""

from collections.abc import Sequence

from campaigns.models import Team
from campaigns.models.ledger import LARGEST_AMOUNT
from campaigns.rules.refusal import Refusal
from campaigns.rules.schema import HouseRules
from campaigns.rules.words import gc


def require_allowed_wager(house: HouseRules, teams: Sequence[Team], *, purse: Team, backs: Team, stake: int) -> None:
    """Refuses a wager that the purse's owner may not have on a match between these teams."""
    if backs not in teams:
        raise Refusal(f"{backs} is not in this match.", field="backs")
    if own := next((team for team in teams if team.owner_id == purse.owner_id), None):
        _check_owner(house, own, purse, backs, stake)
    else:
        _check_spectator(house, purse, stake)


def stake_limits(house: HouseRules, *, is_owner: bool) -> tuple[int, int]:
    """The smallest stake and the largest."""
    return (house.owner_minimum, house.owner_maximum or LARGEST_AMOUNT) if is_owner else (1, house.spectator_maximum)


def _check_owner(house: HouseRules, own: Team, purse: Team, backs: Team, stake: int) -> None:
    least, most = stake_limits(house, is_owner=True)
    if purse != own:
        raise Refusal(f"{purse.owner.name} has {own} in this match, and bets from their treasury alone.", field="purse")
    if backs != own:
        raise Refusal(f"With {own} in the match, {purse.owner.name} can back nobody else.", field="backs")
    if purse.owner.is_house and stake != least:
        raise Refusal(f"A house team stakes the minimum, {gc(least)}.", field="stake")
    if stake < least:
        raise Refusal(f"An owner stakes at least {gc(least)}.", field="stake")
    if stake > most:
        raise Refusal(f"Under this campaign's rules, an owner stakes at most {gc(most)}.", field="stake")


def _check_spectator(house: HouseRules, purse: Team, stake: int) -> None:
    least, most = stake_limits(house, is_owner=False)
    if purse.owner.is_house:
        raise Refusal(f"{purse.name} are a house team, and bet only on themselves.", field="purse")
    if not purse.is_active:
        raise Refusal(f"{purse.name} is {purse.get_status_display().lower()}, and cannot bet.", field="purse")
    if not least <= stake <= most:
        raise Refusal(f"A spectator stakes {least} to {gc(most)}.", field="stake")
