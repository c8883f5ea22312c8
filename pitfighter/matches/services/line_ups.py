"""Picking who fights."""

from collections.abc import Sequence

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_can_act_for, service
from campaigns.models import Action, ActionKind, Entrant, Fighter, Match, Phase, Role
from campaigns.rules import scenarios
from campaigns.rules.auto_play import decisions
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import counted, listed
from campaigns.stale_forms import require_unchanged
from pitfighter.matches.reported_result import ReportedResult
from pitfighter.matches.services import results
from pitfighter.matches.services.phases import entrants_of, move_to_phase, require_phase


def available_fighters(fighters: Sequence[Fighter]) -> list[Fighter]:
    """Those who are not benched, and whose keeper is not either."""
    able = [fighter for fighter in fighters if fighter.role != Role.BENCHED]
    return [fighter for fighter in able if _has_keeper(fighter, able)]


def _has_keeper(fighter: Fighter, among: Sequence[Fighter]) -> bool:
    return decisions.has_keeper(fighter, [each for each in among if each.entrant_id == fighter.entrant_id])


def eligible_fighters(match: Match, entrant: Entrant, fighters: Sequence[Fighter]) -> list[Fighter]:
    fit = [fighter for fighter in available_fighters(fighters) if fighter.entrant_id == entrant.pk]
    if match.scenario is None:
        return fit
    alone = {fighter.slug: fighter for fighter in fit if not (fighter.keeper and match.line_up_limit == 1)}
    xp = {slug: fighter.xp for slug, fighter in alone.items()}
    return [alone[slug] for slug in scenarios.eligible_warriors(match.scenario, xp)]


def preselected_fighters(match: Match, entrant: Entrant, choices: Sequence[Fighter]) -> list[Fighter]:
    """The line-up already sent in, or else the last one that no scenario limited.

    Spare places go to those who could not be picked then, never to those who were left out by choice.
    """
    if picked := [fighter for fighter in choices if fighter.role == Role.PICKED]:
        return picked
    free_picks = entrant.team.entries.filter(
        match__phase=Phase.SETTLED, match__line_up_limit__gte=match.core_rules.house.fighters, has_nobody=False
    )
    roles = {each.warrior_id: each.role for each in Fighter.objects.filter(entrant__in=free_picks.order_by("-pk")[:1])}
    wanted = [fighter for fighter in choices if roles.get(fighter.warrior_id) != Role.RESERVE] or choices
    return sorted(wanted, key=lambda fighter: roles.get(fighter.warrior_id) != Role.PICKED)[: match.line_up_limit]


def begin_line_ups(match: Match, entrants: Sequence[Entrant], fighters: Sequence[Fighter], *, final: bool) -> None:
    """Starts the picking. If the scenario roll is `final`, a team's only candidate is picked for it."""
    choices = [eligible_fighters(match, entrant, fighters) for entrant in entrants if final]
    # In the street everybody goes, unless their owner says otherwise.
    going = [fighter.pk for each in choices if len(each) == 1 or match.is_street for fighter in each]
    match.fighters.filter(pk__in=going).update(role=Role.PICKED)
    match.phase = _phase_after_picking(match)
    match.save()
    _withdraw_offers(match)


@service(ActionKind.PICK_LINE_UP)
def pick_line_up(action: Action, *, entrant: Entrant, fighters: Sequence[Fighter]) -> None:
    require_can_act_for(action, entrant.team.owner)
    match = entrant.match
    require_phase(action, match, Phase.LINE_UPS, Phase.FIGHT, Phase.RESULT)
    allowed = eligible_fighters(match, entrant, list(entrant.fighters.all()))
    for fighter in fighters:
        if fighter not in allowed:
            raise Refusal(f"{fighter.name} cannot fight for {entrant} in this match.", field="fighters")
        if not _has_keeper(fighter, fighters):
            raise Refusal(f"{fighter.name} fights only beside its keeper.", field="fighters")
    limit = match.line_up_limit or len(allowed)
    if not fighters:
        raise Refusal("Pick at least one warrior.", field="fighters")
    if len(fighters) > limit:
        raise Refusal(f"Only {counted(limit, 'warrior')} may fight, and you picked {len(fighters)}.", field="fighters")
    picked = [each for each in allowed if each.role == Role.PICKED]
    action.team = entrant.team
    if set(picked) == set(fighters):
        return action.say(f"{entrant} keep their line-up.")
    news = f"The line-up was changed while this page was open, to {listed(map(str, picked)) or 'nobody'}."
    require_unchanged(action, news, line_up=picked)
    left_out = [each for each in picked if each not in fighters]
    _require_not_tracked(match, left_out)
    entrant.fighters.filter(role=Role.PICKED).update(role=Role.RESERVE)
    entrant.fighters.filter(pk__in=[fighter.pk for fighter in fighters]).update(role=Role.PICKED)
    action.say(f"{entrant} send in {listed(fighter.name for fighter in fighters)}.")
    match.result_version += 1
    if match.phase == Phase.RESULT:
        _revise_result(action, match, left_out)
    move_to_phase(action, match, Phase.RESULT if match.phase == Phase.RESULT else _phase_after_picking(match))
    return _withdraw_offers(match)


def _revise_result(action: Action, match: Match, left_out: Sequence[Fighter]) -> None:
    """The result stays on record, with any dispute, less whatever names those who no longer fight."""
    entrants, fighters, blows = entrants_of(match), list(match.fighters.all()), list(match.blows.all())
    changes = [f"{each} is no longer a casualty." for each in left_out if each.out]
    changes += [f"No longer: {each}." for each in blows if {each.striker, each.victim} & set(left_out)]
    changes += [
        f"{each} is still out of action, but nobody gets the credit." for each in fighters if each.out_by in left_out
    ]
    warning = "Every owner must confirm the result again. Correct it first if anyone else struck or fell."
    ask_to_confirm(action, "Change the line-up of a recorded result?", *changes, warning, yes="Change it")
    result = ReportedResult.from_match(match, entrants, fighters, blows)
    # The revised result counts as recorded by this action, and no longer by whoever first sent it.
    match.recorded_in = action
    for entrant in entrants:
        entrant.confirmed = False
    picked = {each.slug for each in fighters if each.role == Role.PICKED}
    results.store_result(match, entrants, result.limited_to(picked))
    action.say(" ".join([*changes, "The result must be confirmed again."]))


def _require_not_tracked(match: Match, left_out: Sequence[Fighter]) -> None:
    """Refuses to drop a fighter whom the tracker names, unless a recorded result has closed the tracker."""
    incidents = match.incidents.filter(taken_back_in=None) if match.phase == Phase.FIGHT else ()
    tracked = {event[role] for incident in incidents for event in incident.events for role in ("who", "by")}
    if fighter := next((each for each in left_out if each.slug in tracked), None):
        raise Refusal(f"{fighter} is in the tracker. Take those entries back first.", field="fighters")


def _withdraw_offers(match: Match) -> None:
    """Clears offers to abandon as the fight starts, so that an old one cannot become the loser's way out."""
    if match.phase == Phase.FIGHT:
        match.entrants.update(would_abandon=False)


def _phase_after_picking(match: Match) -> Phase:
    undecided = match.entrants.filter(has_nobody=False).exclude(fighters__role=Role.PICKED)
    return Phase.LINE_UPS if undecided.exists() else Phase.FIGHT
