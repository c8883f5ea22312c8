"""Handing a team to another player, and taking a player out of the campaign."""

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import service
from campaigns.models import Action, ActionKind, Fixture, Member, Team
from campaigns.models.match import UNDECIDED
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import listed
from campaigns.services.people import replace_secret_links, require_not_house_seat, vacate_seat
from pitfighter.corrections.services.preview import as_correction


@service(ActionKind.HAND_OVER)
def hand_over_team(action: Action, *, team: Team, seat: Member, reason: str) -> None:
    captors = team.warriors.in_captivity().values_list("captor", flat=True)
    with as_correction(action, [team.pk, *captors], reason) as notes:
        if team.owner.is_house:
            raise Refusal(f"{team} are a house team, whose gold and XP nobody earned. They can only be retired.")
        require_not_house_seat(seat)
        if seat == team.owner:
            raise Refusal(f"{seat} runs {team} already.", field="seat")
        if entrant := team.entries.unfinished().first():
            raise Refusal(f"{team} must finish {entrant.match} first.")
        if wager := team.wagers.in_force().filter(match__phase__in=UNDECIDED).first():
            raise Refusal(f"{team} have a wager riding on {wager.match}. Hand them over once it is settled.")
        notes[team.name].append(f"Past matches and wagers stay in the name of {team.owner}.")
        before = _fixtures_of(team)
        action.former_owner, team.owner, action.team = team.owner, seat, team
        team.save(update_fields=["owner"])
        after = _fixtures_of(team)
        for fixture in sorted(before ^ after, key=lambda each: (each.at, each.pk)):
            change = "is back on the list" if fixture in after else f"leaves the list, as {seat} would run both sides"
            notes["Fixtures"].append(f"{fixture}, on {action.campaign.format_day(fixture.at)}, {change}.")
        action.say(f"{action.actor.name} handed {team} to {seat}.")


def _fixtures_of(team: Team) -> set[Fixture]:
    return set(Fixture.objects.filter(fixture_teams__team=team).unplayed().with_teams())


@service(ActionKind.REMOVE_MEMBER)
def remove_member(action: Action, *, seat: Member, reason: str) -> None:
    with as_correction(action, [], reason) as notes:
        require_not_house_seat(seat)
        if seat.user is None:
            raise Refusal(f"{seat} is a guest, and has no account to remove.")
        if seat == action.actor:
            raise Refusal("Another organiser must remove you.")
        # Name the account, as the seat may change hands. Not in `notes`, which are exported: files hold no account.
        ask_to_confirm(action, f"Remove {seat}?", f"{seat} logs in as {seat.user.get_username()}.", yes="Remove")
        vacate_seat(seat)
        action.vacated_seat = seat
        notes[seat.name].append("Can no longer see the campaign. The seat becomes a guest's, and keeps its history.")
        if teams := seat.teams.active():
            notes[seat.name].append(f"Organisers take the turns of {listed(map(str, teams))}, or can hand them on.")
        if news := replace_secret_links(action.campaign, seen_by=seat):
            notes["Links"].append(news)
        action.say(f"{action.actor.name} removed {seat} from the campaign.")
