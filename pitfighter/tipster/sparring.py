"""Sparring: a team against another as it stands, and again with a change, on the same dice."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.db import transaction
from django.utils import timezone

from campaigns.gateway import lock_rows, locked
from campaigns.models import Campaign, Member, Team
from campaigns.revisions import Scope
from campaigns.roster import load_rosters
from campaigns.rules.combat.vocabulary.combat_book import CombatBook
from campaigns.rules.refusal import Refusal
from pitfighter.tipster.matchups import in_founding_order, matchup_team
from pitfighter.tipster.models import Spar
from pitfighter.tipster.spar_plans import SparPlan, trial_team
from pitfighter.tipster.tipping import rules_not_applied, simulate_fights, tip_for, tip_from_estimate
from wagers.tips import wins_differ_only_by_chance

logger = logging.getLogger(__name__)
# For each member, the one that is waiting included.
MOST_KEPT = 6


@dataclass(frozen=True)
class SparResult:
    fights: int = 0
    # The team's wins, and its chance as the tipster would show it. `after` is None where nothing was changed.
    before: int = 0
    before_percent: int = 0
    after: int | None = None
    after_percent: int = 0
    changes: Sequence[str] = ()
    # Those who would have been paid for, but were never picked to fight.
    unpicked: Sequence[str] = ()
    not_applied: Sequence[dict[str, Any]] = ()
    # Why it could not be fought.
    problem: str = ""

    @property
    def verdict(self) -> str:
        if self.after is None:
            return ""
        points = abs(self.after_percent - self.before_percent)
        if not points or wins_differ_only_by_chance(self.before, self.after, self.fights):
            return "Too close to call: the luck of the dice could explain a difference of this size."
        return f"{'Better' if self.after > self.before else 'Worse'}, by about {points} in 100."


@transaction.atomic
def ask_for_spar(member: Member, team: Team, opponent: Team, plan: SparPlan) -> None:
    """A member has only one spar waiting, so this one takes the place of any other."""
    lock_rows(Member.objects.filter(pk=member.pk))
    own = Spar.objects.filter(member=member)
    kept = list(own.filter(waiting_since=None).values_list("pk", flat=True)[: MOST_KEPT - 1])
    own.exclude(pk__in=kept).delete()
    own.create(member=member, team=team, opponent=opponent, plan=asdict(plan), waiting_since=timezone.now())


def fight_next_spar(between_sets: Callable[[], None]) -> bool:
    """Returns whether any was waiting. `between_sets` lets more urgent work in after the first set of fights."""
    waiting = Spar.objects.filter(waiting_since__isnull=False, team__campaign__state=Campaign.State.OPEN)
    spar = waiting.select_related("team__campaign", "opponent").order_by("waiting_since").first()
    if spar is None:
        return False
    try:
        result = _fight(spar, between_sets)
    except Refusal as refusal:
        result = SparResult(problem=f"The roster changed before this was fought. {refusal}")
    except Exception:
        logger.exception("A spar could not be fought")
        result = SparResult(problem="The app could not play these fights.")
    with locked(spar.team.campaign_id, Scope.POSTS, even_if_archived=True):
        Spar.objects.filter(pk=spar.pk).update(result=asdict(result), waiting_since=None)
    return True


def _fight(spar: Spar, between_sets: Callable[[], None]) -> SparResult:
    campaign, slug = spar.team.campaign, spar.team.slug
    rosters, book = load_rosters([spar.team, spar.opponent], campaign.rules), CombatBook(campaign.rules)
    own = rosters[spar.team_id]
    trial = trial_team(own, SparPlan(**spar.plan), book)
    teams = [
        trial.as_matchup_team(own) if roster is own else matchup_team(roster, book)
        for roster in in_founding_order(rosters.values())
    ]
    before = tip_for(campaign, rosters.values(), book)
    result = SparResult(
        before.fights, before.wins[slug], before.percents_by_team[slug], not_applied=rules_not_applied(teams, book)
    )
    if not trial.changes:
        return result
    between_sets()
    fought = simulate_fights(teams, book, before.fights)
    after = tip_from_estimate(teams, fought)
    return replace(
        result,
        after=after.wins[slug],
        after_percent=after.percents_by_team[slug],
        changes=trial.changes,
        unpicked=[name for each, name in trial.paid_for.items() if not fought.tallies[each].fights],
    )
