"""Rolling a fair die, and a team's dice that are half rolled, final, or waiting for a witness."""

import secrets

from django.db.models import Q, QuerySet

from campaigns.models import Action, Entrant, Step, Team
from campaigns.rules.refusal import Refusal

FINISH_ROLL_FIRST = "{} must first finish the roll that they have begun."


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def require_no_roll_begun(team: Team) -> None:
    if team.is_mid_roll:
        raise Refusal(FINISH_ROLL_FIRST.format(team))


def seal_dice(action: Action, team: Team) -> None:
    """Makes the team's dice so far final, because something now depends on them."""
    Team.objects.filter(pk=team.pk).update(sealed_by=action)
    team.entries.filter(~Q(step=Step.DONE) | Q(reopened=True)).update(sealed_by=action)


def opponents_awaiting_witness(team: Team) -> QuerySet[Entrant]:
    """Those who are waiting for this team to vouch for a duel or for loot."""
    waiting = Entrant.objects.filter(awaits_witness=True, match__entrants__team=team).exclude(team=team)
    return waiting.select_related("team", "match").defer("match__layout")
