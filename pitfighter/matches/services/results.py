"""Recording what happened in the fight, and agreeing on it. Nothing pays until the result stands."""

from collections.abc import Mapping, Sequence

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_can_act_for, require_organiser, service
from campaigns.models import Action, ActionKind, Blow, Entrant, Fighter, Match, Outcome, Phase, Role, Step, TaskKind
from campaigns.models.fight import last_tracker_action_id
from campaigns.roster import WarriorCard, load_rosters
from campaigns.rules.career import SAT_OUT
from campaigns.rules.nurgles_rot import CATCHES_ROT, ROT, ROT_PROOF, SPREADS_ROT
from campaigns.rules.refusal import Refusal
from campaigns.services import careers
from campaigns.stale_forms import changed_facts, require_unchanged
from pitfighter.matches.procedures.post_match import PostMatchSequence
from pitfighter.matches.reported_result import ReportedResult
from pitfighter.matches.services import broken_weapons
from pitfighter.matches.services.phases import entrants_of, move_to_phase, require_participant, require_phase
from wagers.services import settle_wagers

MOST_WOUNDS = 9


@service(ActionKind.RECORD_RESULT)
def record_result(action: Action, *, match: Match, result: ReportedResult, rule: bool = False) -> None:
    require_participant(action, entrants_of(match))
    require_phase(action, match, Phase.FIGHT, Phase.RESULT)
    require_fight_as_shown(action, match)
    submit_for_confirmation(action, match, result)
    if rule:
        _rule_as_organiser(action, match)


def require_fight_as_shown(action: Action, match: Match) -> None:
    """Refuses if the line-ups, the tracker or the recorded result has changed since the page was drawn."""
    facts = {"result": match.result_version, "tracker": last_tracker_action_id(match.incidents.all())}
    changed, news = changed_facts(action, **facts), ["Nothing was recorded."]
    if "tracker" in changed:
        news.append("The tracker has changed, and this page now follows it.")
    if "result" in changed and match.phase == Phase.RESULT:
        news.append("A result came in, or changed, while this page was open. Sending yours again replaces it.")
    else:
        if "result" in changed:
            news.append("A line-up has changed.")
        news.append("Look it over, and send it again.")
    require_unchanged(action, " ".join(news), **facts)


def submit_for_confirmation(action: Action, match: Match, result: ReportedResult) -> None:
    entrants = entrants_of(match)
    own = require_participant(action, entrants)
    # The house takes only an organiser's word, so the report says so if they had a stake in it.
    action.as_organiser |= action.actor.is_organiser and any(each.team.owner.is_house for each in entrants)
    for entrant in entrants:
        entrant.confirmed, entrant.would_abandon = entrant == own, False
        # Only its author ends a dispute, by agreeing or by recording the result themselves.
        entrant.dispute = "" if entrant == own else entrant.dispute
    for call in match.calls.filter(is_open=True) if match.phase == Phase.FIGHT else ():
        warning = f"The dice for this are not finished: {call}."
        ask_to_confirm(action, "Record the result?", warning, yes="Record it anyway")
    outcome = store_result(match, entrants, result)
    match.recorded_in = action
    move_to_phase(action, match, Phase.RESULT)
    action.say(f"{action.actor.name} recorded {outcome}.")


def store_result(match: Match, entrants: Sequence[Entrant], result: ReportedResult) -> str:
    """Checks the result, stores it, and says who won. The caller saves the match."""
    fighters = {fighter.slug: fighter for fighter in match.fighters.filter(role=Role.PICKED)}
    _check_fighters(match, result, fighters)
    broken_weapons.require_breakable(match, result.broken, fighters)
    winner = _check_winner(result, entrants, list(fighters.values()))
    _store_fighters(match, result, fighters)

    match.entrants.update(outcome="")
    for entrant in entrants:
        drew = winner is None and not entrant.has_nobody
        entrant.outcome = Outcome.WON if entrant == winner else Outcome.DREW if drew else Outcome.LOST
        entrant.save()
    match.drawn = winner is None
    match.result_version += 1
    return f"a win for {winner}" if winner else "a draw"


@service(ActionKind.CONFIRM_RESULT)
def confirm_result(action: Action, *, entrant: Entrant) -> None:
    require_can_act_for(action, entrant.team.owner)
    match = entrant.match
    _require_result_as_shown(action, match)
    entrant.confirmed, entrant.dispute = True, ""
    entrant.save()
    action.say(f"{entrant} confirmed the result.")
    if not match.entrants.filter(confirmed=False).exists():
        make_result_final(action, match)


@service(ActionKind.DISPUTE_RESULT)
def dispute_result(action: Action, *, entrant: Entrant, reason: str) -> None:
    require_can_act_for(action, entrant.team.owner)
    _require_result_as_shown(action, entrant.match)
    entrant.confirmed, entrant.dispute = False, reason
    entrant.save()
    action.say(f"{entrant} dispute the result: {reason}")


@service(ActionKind.RULE_ON_RESULT)
def rule_on_result(action: Action, *, match: Match) -> None:
    _require_result_as_shown(action, match)
    _rule_as_organiser(action, match)


def _require_result_as_shown(action: Action, match: Match) -> None:
    require_phase(action, match, Phase.RESULT)
    news = "The result was changed after you saw it. Read the new one first."
    require_unchanged(action, news, result=match.result_version)


def _rule_as_organiser(action: Action, match: Match) -> None:
    require_organiser(action, "rule on a result")
    for entrant in match.entrants.exclude(dispute=""):
        objection = f"{entrant} say: “{entrant.dispute}”"
        ask_to_confirm(action, "Settle a disputed result?", objection, yes="Settle it")
    action.say(f"{action.actor.name} ruled on it, as an organiser.")
    make_result_final(action, match)


def make_result_final(action: Action, match: Match) -> None:
    action.say("The result stands.")
    match.ended_in = action
    move_to_phase(action, match, Phase.SETTLED)
    settle_wagers(action, match)
    match.entrants.update(step=Step.WINNINGS)
    match.entrants.filter(team__warband="").update(step=Step.DONE)
    entrants = [entrant for entrant in entrants_of(match) if not entrant.team.is_gang]
    fighters = list(match.fighters.all())
    infected = {fighter.warrior_id: fighter for fighter in fighters if fighter.infected}
    for each in fighters:
        if each.broken:
            broken_weapons.remove_broken_weapons(action, match, each)
    # Counted down before anyone rolls for injuries, so that a new wound is not served by the match that caused it.
    for roster in load_rosters([entrant.team for entrant in entrants], match.rulebook).values():
        for card in roster.cards:
            if fighter := infected.get(card.warrior.pk):
                infect_with_rot(action, fighter, card)
            if card.sheet.matches_to_miss and not match.is_exhibition:
                with action.attributed_to(task=TaskKind.SAT_OUT):
                    careers.record(action, card.warrior, [SAT_OUT])
    for entrant in entrants:
        PostMatchSequence(entrant).proceed(action)


def infect_with_rot(action: Action, fighter: Fighter, card: WarriorCard) -> None:
    if ROT not in card.sheet.tags:
        with action.attributed_to(task=TaskKind.INFECTED.key(fighter.slug)):
            careers.record(action, card.warrior, [CATCHES_ROT])


def _check_fighters(match: Match, result: ReportedResult, fighters: Mapping[str, Fighter]) -> None:
    pairs = [*result.wounds, *((striker, victim) for victim, striker in result.out.items() if striker)]
    involved = {*result.out, *result.infected, *result.broken, *(slug for pair in pairs for slug in pair)}
    if not fighters.keys() >= involved | set(result.stayed_outside):
        raise Refusal("The result names somebody who is not in the line-ups.")
    for slug in result.stayed_outside:
        if not (match.scenario and match.scenario.enter_on):
            raise Refusal("Everybody picked takes the field in this scenario.")
        if slug in involved:
            raise Refusal(f"{fighters[slug]} never entered, and cannot have struck or been struck.")
    for slug in result.infected:
        if not can_catch_rot(fighters[slug], list(fighters.values())):
            raise Refusal(f"{fighters[slug]} cannot have caught Nurgle's Rot in this match.")
    if any(fighters[slug].is_gang for slug in result.out):
        raise Refusal("For an outside gang, say how many of them each hero took out.")
    for striker, victim in pairs:
        if fighters[striker].entrant_id == fighters[victim].entrant_id:
            raise Refusal(f"{fighters[striker]} and {fighters[victim]} are on the same side.")
    if not all(1 <= wounds <= MOST_WOUNDS for wounds in result.wounds.values()):
        raise Refusal(f"One fighter deals another 1 to {MOST_WOUNDS} wounds.")


def can_catch_rot(victim: Fighter, fighters: Sequence[Fighter]) -> bool:
    # An outside gang could be anything, the Carnival included.
    carriers = [each for each in fighters if SPREADS_ROT in each.tags or each.is_gang]
    is_exposed = any(each.entrant_id != victim.entrant_id for each in carriers)
    return is_exposed and bool(victim.warrior_id) and ROT_PROOF not in victim.tags


def _check_winner(result: ReportedResult, entrants: Sequence[Entrant], fighters: Sequence[Fighter]) -> Entrant | None:
    fielded = {entrant.slug: entrant for entrant in entrants if not entrant.has_nobody}
    if result.winner is None:
        if len(fielded) == 1:
            raise Refusal("Only one team took the field, so it cannot be a draw.", field="winner")
        return None
    winner = fielded.get(result.winner)
    if winner is None:
        raise Refusal("The winner must be a team that took the field.", field="winner")
    if all(fighter.slug in result.out for fighter in fighters if fighter.entrant_id == winner.pk):
        raise Refusal(f"{winner} cannot have won with every fighter out of action.", field="winner")
    return winner


def _store_fighters(match: Match, result: ReportedResult, fighters: Mapping[str, Fighter]) -> None:
    match.fighters.update(stayed_outside=False, infected=False, broken=[], out=False, out_by=None)
    affected = {
        slug: fighters[slug] for slug in (*result.stayed_outside, *result.infected, *result.broken, *result.out)
    }
    for slug, fighter in affected.items():
        fighter.stayed_outside = slug in result.stayed_outside
        fighter.infected = slug in result.infected
        fighter.broken = sorted(result.broken.get(slug, ()))
        fighter.out = slug in result.out
        fighter.out_by = fighters.get(result.out.get(slug) or "")
    Fighter.objects.bulk_update(affected.values(), ["stayed_outside", "infected", "broken", "out", "out_by"])
    match.blows.all().delete()
    Blow.objects.bulk_create(
        Blow(match=match, striker=fighters[striker], victim=fighters[victim], wounds=wounds)
        for (striker, victim), wounds in result.wounds.items()
    )
