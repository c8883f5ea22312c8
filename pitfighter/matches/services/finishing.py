"""A team's last step after a match, which gives it its new rating."""

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_can_act_for, service
from campaigns.models import Action, ActionKind, Entrant, Step, TaskKind
from campaigns.roster import load_roster
from campaigns.rules import roster_limits
from campaigns.rules.career import EffectKind
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import counted, listed
from pitfighter.matches.procedures.post_match import PostMatchSequence
from pitfighter.matches.services.endings import dissolve_team


@service(ActionKind.FINISH)
def finish_post_match(action: Action, *, entrant: Entrant) -> None:
    require_can_act_for(action, entrant.team.owner)
    if entrant.step == Step.DONE:
        raise Refusal(f"{entrant} have already finished with this match.")
    if entrant.step != Step.PURCHASES:
        raise Refusal(f"{entrant} have not reached their purchases yet.")
    steps = PostMatchSequence(entrant)
    if tasks := steps.tasks():
        raise Refusal(f"You cannot finish until this is done: {tasks[0].title}.")
    team = entrant.team
    # Reload the roster after an exhibition: its steps count its XP, and the new rating must not.
    roster = load_roster(team, entrant.match.rulebook) if entrant.match.is_exhibition else steps.roster
    for problem in roster_limits.size_problems(roster.rules, roster.warband, roster.sheets, roster.tradable_items):
        if problem not in team.allowances and not roster.is_dissolving:
            raise Refusal(f"{problem} Dismiss somebody, or ask an organiser to allow it.")
    losses = _left_undone(steps)
    entrant.new_rating, entrant.awaits_witness = roster.rating, False
    entrant.step, entrant.sealed_by = Step.DONE, action
    entrant.save()
    action.match, action.team = entrant.match, team
    if roster.is_dissolving:
        dissolve_team(action, team)
    else:
        action.say(f"{entrant} are ready to fight again, rated {entrant.new_rating}.")
    if losses:
        ask_to_confirm(action, "Finish now?", *losses, yes="Finish all the same")


def chances_lost_by_finishing(steps: PostMatchSequence) -> list[str]:
    """What the team could still do in its purchases step, and cannot between matches."""
    kinds = [task.kind for task in steps.optional_tasks()]
    entries = {each.kind for each in steps.roster.career_entries if each.match_id == steps.match.pk}
    searches = kinds.count(TaskKind.SEARCH)
    chances = {
        "claiming loot": TaskKind.LOOT in kinds,
        "corrupting the dead": TaskKind.CORRUPT in kinds,
        "taking on the free warriors that were found": EffectKind.FREE_HIRE in entries,
        "hiring veterans": TaskKind.VETERANS in kinds or steps.entrant.veteran_xp,
        f"{counted(searches, 'search', 'searches')} for a rare item": searches,
        "buying the rare items that were found": EffectKind.FOUND in entries,
        "looking for a famous fighter": TaskKind.SEEK in kinds,
        "hiring whoever was found": EffectKind.FOR_HIRE in entries,
        "your hired swords' errands": TaskKind.ERRAND in kinds,
        "your heroes' ventures": TaskKind.VENTURE in kinds,
        "haggling": TaskKind.HAGGLE in kinds,
        "hunting": TaskKind.HUNT in kinds,
        "buying items whose price is rolled": TaskKind.PRICE in kinds or EffectKind.PRICED in entries,
    }
    return [chance for chance, is_open in chances.items() if is_open]


def _left_undone(steps: PostMatchSequence) -> list[str]:
    """What a team loses by finishing."""
    claims = [
        f"Your claim still waits for {listed(map(str, steps.witnesses(each)), 'or')} to confirm it, and is dropped."
        for each in steps.witness_questions
    ]
    rolled = {answer.task for answer in steps.answers if answer.faces}
    begun = [task for task in steps.optional_tasks() if task.key in rolled]
    half_rolled = [f"{task.title}: that is half rolled, and is dropped." for task in begun]
    entries = [each for each in steps.roster.career_entries if each.match_id == steps.match.pk]
    finds = [
        f"{each.text}. You have not bought it, and it will be gone."
        for each in entries
        if each.kind == EffectKind.FOUND
    ]
    finds += [f"{each.text}. That chance will be gone." for each in entries if each.kind == EffectKind.FOR_HIRE]
    free = sum(each.kind == EffectKind.FREE_HIRE for each in entries)
    unhired = [f"{counted(free, 'warrior')} would join for no fee, under Hire, and will be gone."] * bool(free)
    return claims + half_rolled + finds + unhired
