"""Amending a finished match, or voiding it. The facts change, and everything is then settled by difference."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Concat

from campaigns import standings
from campaigns.gateway import service
from campaigns.models import (
    Action,
    ActionKind,
    CareerEntry,
    Correction,
    Entrant,
    Fighter,
    LedgerReason,
    Match,
    MatchKind,
    Outcome,
    Phase,
    Step,
    TaskKind,
)
from campaigns.models.kinds import task_kind
from campaigns.roster import load_rosters
from campaigns.rules.career import EffectKind
from campaigns.rules.dice import D6
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import gc, listed
from campaigns.services import careers
from campaigns.stale_forms import require_unchanged
from pitfighter.corrections.services.dependent_rolls import DEPENDENT_ROLLS, void_or_reinstate_dependent_rolls
from pitfighter.corrections.services.late_injuries import make_injury_roll_due
from pitfighter.corrections.services.preview import Notes, as_correction
from pitfighter.corrections.services.promotions import reverse_promotions
from pitfighter.matches.casualty_lines import broken_weapons_in_words
from pitfighter.matches.procedures.casualties import must_roll_for_injury
from pitfighter.matches.procedures.commitments import MARKET
from pitfighter.matches.reported_result import ReportedResult
from pitfighter.matches.services import broken_weapons, results, settlement
from pitfighter.matches.services.phases import entrants_of, move_to_phase, require_phase, unfinished_entrants
from wagers.models import Wager
from wagers.services import settle_wagers

# The dice tasks whose effects go when their match is voided. Advances and purchases stay.
VOIDED_WITH_THE_MATCH = (
    *(TaskKind.VENTURE, TaskKind.BLESSING, TaskKind.SPECIAL_RULE),
    *(TaskKind.ROT, TaskKind.INFECTED, TaskKind.INJURY, TaskKind.USE, TaskKind.RUIN, TaskKind.SAT_OUT),
    TaskKind.BROKEN,
    *(TaskKind.MAP, TaskKind.EXPLORATION, TaskKind.LOCATION, TaskKind.LAPSE, TaskKind.LEAVES),
    *(TaskKind.SHARDS, TaskKind.LOOT, TaskKind.UPKEEP, TaskKind.BOUNTY, TaskKind.FINDS),
    *(TaskKind.RUNES, *DEPENDENT_ROLLS),
)

RESETTLED = (LedgerReason.STAKE, LedgerReason.PAYOUT, LedgerReason.WINNINGS)


@service(ActionKind.AMEND_MATCH)
def amend_match(action: Action, *, match: Match, result: ReportedResult, dice: Mapping[str, int], reason: str) -> None:
    """`dice` holds winnings dice, by entrant's slug. Amending a void match makes it count again."""
    with _resettling(action, match, reason) as notes:
        require_phase(action, match, Phase.SETTLED, Phase.VOID)
        _require_as_shown(action, match)
        entrants, was_void = entrants_of(match), match.phase == Phase.VOID
        facts, fighters = _result_facts(match), match.fighters.in_bulk()
        winners = {each.pk for each in entrants if each.won}
        if was_void:
            _reinstate_void_match(action, match, entrants)
        _change_dice(entrants, dice)
        outcome = results.store_result(match, entrants, result)
        move_to_phase(action, match, Phase.SETTLED)
        void_or_reinstate_dependent_rolls(action, match)
        _update_casualties(action, match, entrants, fighters, notes)
        winner_changed = winners ^ {each.pk for each in entrants if each.won}
        for entrant in entrants:
            notes[entrant.team.name] += _stale_roll_notes(entrant, fighters, winner_changed)
        now = _result_facts(match)
        notes[str(match)] += [f"No longer: {fact}" for fact in facts if fact not in now]
        notes[str(match)] += [f"Now: {fact}" for fact in now if fact not in facts]
        if not (was_void or notes[str(match)]):
            raise Refusal("That changes nothing: it is the result already.")
        action.say(f"{action.actor.name} {'restored' if was_void else 'amended'} {match}, which is {outcome}.")


@service(ActionKind.VOID_MATCH)
def void_match(action: Action, *, match: Match, reason: str) -> None:
    with _resettling(action, match, reason) as notes:
        require_phase(action, match, Phase.SETTLED)
        match.result_version += 1
        move_to_phase(action, match, Phase.VOID)
        match.entrants.update(step=Step.DONE, awaits_witness=False, sealed_by=action)
        entries = match.career_entries.in_force()
        for entrant in entrants_of(match):
            notes[entrant.team.name] += _captive_notes(entries.filter(team=entrant.team))
        careers.void(action, [each for each in entries if _goes_with_the_match(each.task)])
        notes[str(match)].append("It no longer counts. Advances and purchases made after it stay.")
        if unfinished := listed(map(str, unfinished_entrants(entrants_of(match)))):
            for_good = f"This is for good: {unfinished} have not finished with it, so it can never count again."
            notes[str(match)].append(for_good)
        action.say(f"{action.actor.name} voided {match}.")


def _goes_with_the_match(task: str) -> bool:
    # Of a hired sword's errands, only a visit to a market is a purchase.
    is_an_errand = task_kind(task) == TaskKind.ERRAND and not task.endswith(f":{MARKET}")
    return is_an_errand or task_kind(task) in VOIDED_WITH_THE_MATCH


def _require_as_shown(action: Action, match: Match) -> None:
    kinds = (ActionKind.AMEND_MATCH, ActionKind.VOID_MATCH)
    latest = Correction.objects.filter(action__match=match, action__verb__in=kinds).last()
    changes = f" {latest.action} {' '.join(dict(latest.consequences).get(str(match), ()))}" if latest else ""
    news = f"The match was changed while this page was open.{changes} Reload to start from that."
    require_unchanged(action, news, result=match.result_version)


@contextmanager
def _resettling(action: Action, match: Match, reason: str) -> Iterator[Notes]:
    wagers = Wager.objects.filter(match=match).in_force_with_related()
    before = list(wagers)
    involved = [
        *match.entrants.values_list("team", flat=True),
        *(wager.purse_id for wager in before),
        # Captors too, since a warrior who is spared or lost may be somebody's captive by now.
        *match.fighters.exclude(warrior__captor=None).values_list("warrior__captor", flat=True),
    ]
    with as_correction(action, involved, reason) as notes:
        notes |= {str(match): [], "Wagers": [], "Standings": []}
        points = _points(match)
        yield notes
        settle_wagers(action, match)
        for entrant in entrants_of(match):
            settlement.settle_winnings(action, entrant)
            settlement.settle_experience(action, entrant)
        # After the XP, so that what it carries over to a promoted henchman is reinstated with his promotion.
        reverse_promotions(action, match, notes)
        match.ledger.filter(action=action, reason__in=RESETTLED).update(text=Concat(Value("Corrected. "), "text"))
        for old, new in zip(before, wagers.all(), strict=True):
            if old.state != new.state:
                notes["Wagers"].append(f"{new.bettor}, {new}: {_wager_outcome(old)} → {_wager_outcome(new)}.")
        for (team, was), now in zip(points.items(), _points(match).values(), strict=True):
            if was != now:
                notes["Standings"].append(f"{team}: {was} → {now} points from this match.")
        notes["Standings"] += standings.update_champion(action.campaign, match.season)


def _points(match: Match) -> dict[str, int]:
    scale = match.campaign.seasons.filter(number=match.season).first() or match.campaign
    points = {Outcome.WON: scale.for_a_win, Outcome.DREW: scale.for_a_draw, Outcome.LOST: scale.for_a_loss}
    counts = match.phase == Phase.SETTLED and match.kind == MatchKind.PIT
    return {each.team.name: points[Outcome(each.outcome)] if counts else 0 for each in entrants_of(match)}


def _wager_outcome(wager: Wager) -> str:
    return f"won {gc(wager.pays)}" if wager.state == "won" else wager.state


def _result_facts(match: Match) -> list[str]:
    entrants, fighters = entrants_of(match), match.fighters.in_bulk()
    facts = ["a draw."] if match.drawn else [f"a win for {each}." for each in entrants if each.won]
    facts += [f"{each} rolled {each.winnings_die} for their winnings." for each in entrants if each.winnings_die]
    teams: dict[int | None, Entrant] = {entrant.pk: entrant for entrant in entrants}
    names = [fighter.name for fighter in fighters.values()]

    def who(fighter_id: int) -> str:
        fighter = fighters[fighter_id]
        return f"{fighter} of {teams.get(fighter.entrant_id)}" if names.count(fighter.name) > 1 else fighter.name

    for blow in match.blows.all():
        times = f" ×{blow.wounds}" if blow.wounds > 1 else ""
        facts.append(f"{who(blow.striker_id)} wounded {who(blow.victim_id)}{times}.")
    for each in fighters.values():
        fell = f"fell to {who(each.out_by_id)}" if each.out_by_id else "went out of action"
        states = {fell: each.out, "never entered": each.stayed_outside, "caught Nurgle's Rot": each.infected}
        states[f"had {broken_weapons_in_words(each)} broken"] = bool(each.broken)
        facts += [f"{who(each.pk)} {state}." for state, holds in states.items() if holds]
    return facts


def _reinstate_void_match(action: Action, match: Match, entrants: Sequence[Entrant]) -> None:
    if unfinished := listed(map(str, unfinished_entrants(entrants))):
        raise Refusal(f"{match} was voided before {unfinished} had finished with it. Play it again instead.")
    voided_in = match.actions.filter(verb=ActionKind.VOID_MATCH).last()
    careers.reinstate(action, match.career_entries.filter(voided_in=voided_in))


def _change_dice(entrants: Sequence[Entrant], dice: Mapping[str, int]) -> None:
    for entrant in entrants:
        if entrant.slug in dice:
            if entrant.winnings_die is None:
                raise Refusal(f"{entrant} have not rolled for their winnings.")
            entrant.winnings_die = D6.total([dice[entrant.slug]])


def _update_casualties(
    action: Action, match: Match, entrants: Sequence[Entrant], before: Mapping[int, Fighter], notes: Notes
) -> None:
    """Voids an injury roll with its casualty and reinstates it with him, so amending twice cannot dodge it."""
    rosters = load_rosters([entrant.team for entrant in entrants], match.rulebook)
    voided = match.career_entries.filter(voided_in__verb=ActionKind.AMEND_MATCH)
    for entrant in entrants:
        for fighter in entrant.fighters.exclude(warrior=None):
            was, card = before[fighter.pk], rosters[entrant.team_id].card(fighter.warrior_id)
            injury = TaskKind.INJURY.key(fighter.slug)
            fall = Q(task=injury) | Q(task__startswith=TaskKind.RUIN.key(fighter.slug))
            rot = Q(task=TaskKind.INFECTED.key(fighter.slug))
            if was.broken != fighter.broken:
                broken_weapons.remove_broken_weapons(action, match, fighter)
            if was.infected and not fighter.infected:
                careers.void(action, match.career_entries.in_force().filter(rot))
            elif fighter.infected and not (was.infected or card.warrior.fate):
                results.infect_with_rot(action, fighter, card)
            if was.out and not must_roll_for_injury(fighter, card):
                notes[entrant.team.name] += _captive_notes(match.career_entries.in_force().filter(fall))
                careers.void(action, match.career_entries.in_force().filter(fall))
                Fighter.objects.filter(pk=fighter.pk).update(owes_injury=False)
            elif fighter.out and not was.out:
                careers.reinstate(action, voided.filter(fall))
                rolled = match.answers.filter(task=injury, ends_task=True, taken_back_in=None).exists()
                if not rolled and must_roll_for_injury(fighter, card):
                    asked = make_injury_roll_due(entrant, fighter)
                    # Say nothing of a warrior who has since left the team: he owes the roll only if he comes back.
                    notes[entrant.team.name] += [] if card.warrior.fate else asked


def _stale_roll_notes(entrant: Entrant, before: Mapping[int, Fighter], winner_changed: set[int]) -> Iterator[str]:
    """Dice that depended on a fact that has changed. `winner_changed` holds the old and new winners, if they differ."""
    entries = entrant.match.career_entries.in_force().filter(team=entrant.team)
    fighters = list(entrant.fighters.select_related("warrior__captor"))
    captured = set(entries.filter(kind=EffectKind.CAPTURED).values_list("warrior", flat=True))
    for each in fighters:
        blamed_anew = before[each.pk].out_by_id != each.out_by_id or (winner_changed and not each.out_by_id)
        if blamed_anew and each.warrior and each.warrior.captor and each.warrior_id in captured:
            yield f"{each} stays with {each.warrior.captor}, unless you undo his roll."
    has_explored = entrant.step != Step.WINNINGS and not entrant.team.is_gang
    heroes_changed = any(each.is_hero and each.out != before[each.pk].out for each in fighters)
    if (heroes_changed or entrant.pk in winner_changed) and entrant.match.is_street and has_explored:
        yield "Their exploration stays as it was rolled. To make up for it, adjust their gold."


def _captive_notes(entries: QuerySet[CareerEntry]) -> list[str]:
    captures = entries.filter(kind=EffectKind.CAPTURED, for_show=False)
    resolved = captures.exclude(warrior__fate="", warrior__captor__isnull=False)
    return [f"What the captor did with {each.warrior} stands, unless you undo that too." for each in resolved]
