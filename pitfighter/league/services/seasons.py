"""Setting a season's points, and closing it."""

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_organiser, service
from campaigns.models import Action, ActionKind, Campaign, Placing, Team
from campaigns.models.match import UNDECIDED
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import counted, listed
from campaigns.stale_forms import require_unchanged
from campaigns.standings import Standings


@service(ActionKind.SET_POINTS)
def set_points(action: Action, *, for_a_win: int, for_a_draw: int, for_a_loss: int) -> None:
    require_organiser(action, "change the points")
    if not for_a_win >= for_a_draw >= for_a_loss:
        raise Refusal("A win is worth at least as much as a draw, and a draw as a loss.")
    campaign = action.campaign
    now = {"win": campaign.for_a_win, "draw": campaign.for_a_draw, "loss": campaign.for_a_loss}
    news = f"Since this page was opened, things have changed: Season {campaign.season} gives {_points_in_words(**now)}."
    require_unchanged(action, f"{news} Save again to replace that.", season=campaign.season, **now)
    Campaign.objects.filter(pk=campaign.pk).update(for_a_win=for_a_win, for_a_draw=for_a_draw, for_a_loss=for_a_loss)
    action.say(f"This season's points are {_points_in_words(for_a_win, for_a_draw, for_a_loss)}.")


def _points_in_words(win: int, draw: int, loss: int) -> str:
    return f"{win} for a win, {draw} for a draw and {loss} for a loss"


@service(ActionKind.CLOSE_SEASON)
def close_season(action: Action) -> None:
    require_organiser(action, "close a season")
    campaign, number = action.campaign, action.campaign.season
    require_unchanged(action, f"That season is already closed, and Season {number} has begun.", season=number)
    champion = Standings(campaign).leader
    if champion is None:
        raise Refusal("Nobody has fought in the pit this season, so there is no champion to crown.")
    require_unchanged(action, f"The table has changed, and {champion} now lead it.", champion=champion)
    carried_over = _carried_over(campaign)
    ask_to_confirm(
        action,
        f"Close Season {number}?",
        f"{champion} will be crowned, and the table kept. The season cannot be reopened.",
        "Every team carries on with its roster and gold, on no points.",
        *carried_over,
        yes=f"Crown {champion}",
    )
    points = {"for_a_win": campaign.for_a_win, "for_a_draw": campaign.for_a_draw, "for_a_loss": campaign.for_a_loss}
    season = campaign.seasons.create(number=number, champion=champion, closed_in=action, **points)
    # A team whose only match was void still has a place, in case that match is restored.
    entered = campaign.teams.filter(entries__match__season=number)
    teams = Team.objects.filter(pk__in=(campaign.teams.active() | entered).values("pk")).exclude(warband="")
    Placing.objects.bulk_create(
        Placing(season=season, team=team, player_id=team.owner_id, rating=team.rating, gold=team.gold)
        for team in teams.filter(is_ranked=True).with_gold().with_rating()
    )
    campaign.matches.filter(phase__in=UNDECIDED).update(season=number + 1)
    Campaign.objects.filter(pk=campaign.pk).update(season=number + 1)
    action.team = champion
    action.say(f"{champion} are the champions of {season}. Season {number + 1} begins.")
    action.say(" ".join(carried_over))


def _carried_over(campaign: Campaign) -> list[str]:
    following, lines = f"Season {campaign.season + 1}", []
    if running := campaign.matches.filter(phase__in=UNDECIDED).reverse():
        lines.append(f"{listed(map(str, running))}, still being played, will count for {following}.")
    if unplayed := campaign.fixtures.unplayed().count():
        stay = counted(unplayed, "unplayed fixture stays", "unplayed fixtures stay")
        lines.append(f"{stay} on the list for {following}, unless it is cleared under Fixtures.")
    return lines
