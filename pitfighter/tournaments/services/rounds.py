"""Between bouts: resting, drinking, staying or quitting, and then the draw.

A rest, a drink or a change of mind would show who is staying, so its Action has no sentence, and is not in the log,
until the draw.
"""

from campaigns.gateway import require_organiser, service
from campaigns.models import Action, ActionKind, Answer
from campaigns.rules.dice import Dice, DieRoller
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import listed
from campaigns.services.dice import fair_die
from campaigns.stale_forms import require_unchanged
from pitfighter.tournaments.models import Contender, Tournament
from pitfighter.tournaments.rules import draw
from pitfighter.tournaments.rules.bout_state import BoutEntry
from pitfighter.tournaments.rules.constants import format_gp
from pitfighter.tournaments.services.entries import require_can_play
from pitfighter.tournaments.state import ContenderState, Kind, TournamentState


@service(ActionKind.DECIDE)
def stay_or_quit(action: Action, *, contender: Contender, stay: bool) -> None:
    """Records whether the contender fights on or quits. He can change his mind until the draw."""
    if not _require_between_bouts(action, contender).decision:
        action.say(f"{contender} has decided.")
    record_between_rounds(action, contender, Kind.STAY if stay else Kind.QUIT)


@service(ActionKind.DRINK)
def drink(action: Action, *, contender: Contender) -> None:
    if rests_and_drinks := _require_can_rest(action, contender).rests_and_drinks:
        done = "is drunk already" if rests_and_drinks[0].kind == Kind.DRINK else "has rested, and cannot also get drunk"
        raise Refusal(f"{contender} {done}.")
    record_between_rounds(action, contender, Kind.DRINK)


@service(ActionKind.REST)
def rest(
    action: Action, *, contender: Contender, sides: int, face: int | None = None, throw: DieRoller = fair_die
) -> None:
    """Spends one hit die. With no `face` the app rolls it."""
    fighter = _require_can_rest(action, contender)
    if any(each.kind == Kind.DRINK for each in fighter.rests_and_drinks):
        raise Refusal(f"{contender} has got drunk, and cannot also rest.")
    if sides not in fighter.unspent_hit_dice:
        raise Refusal(f"{contender} has no d{sides} hit die left.")
    rolled = throw(sides) if face is None else Dice(sides=sides).total([face])
    record_between_rounds(action, contender, Kind.REST, sides=sides, amount=rolled, typed=bool(face))


@service(ActionKind.TAKE_BACK_PASTIME)
def take_back_rest_or_drink(action: Action, *, contender: Contender) -> None:
    latest = _require_can_rest(action, contender).undoable_rest_or_drink
    if not latest:
        raise Refusal("There is nothing to take back.")
    if latest.rolled_by_app:
        require_organiser(action, "take back a die that the app rolled")
    latest.taken_back_in = action
    latest.save()


@service(ActionKind.DRAW_ROUND)
def draw_round(action: Action, *, tournament: Tournament, throw: DieRoller = fair_die) -> None:
    require_organiser(action, "draw a round")
    _require_running(tournament)
    state, round = TournamentState(tournament), tournament.round + 1
    names = listed(map(str, state.contenders_still_in))
    news = f"That page was out of date. Round {round} is next, and {names} are still in."
    require_unchanged(action, news, round=round, entrants=state.contenders_still_in)
    if state.unfinished_bouts:
        raise Refusal(f"{listed(map(str, state.unfinished_bouts))} must finish first.")
    if state.undecided_contenders:
        raise Refusal(f"{listed(map(str, state.undecided_contenders))} must first stay or quit.")
    for fighter in state.states_still_in:
        _publish_choices(action, fighter)
    staying = {each.contender: each for each in state.states_still_in if each.decision != Kind.QUIT}
    if len(staying) > 1:
        for pair in draw.draw_pairings({contender: each.bye_count for contender, each in staying.items()}, throw):
            first, second = pair
            entries = [_bout_entry(action, staying[each], throw) for each in pair if each and second]
            bout = tournament.bouts.create(
                round=round, first=first, second=second, entries=entries, winner=None if second else first
            )
            action.say(f"{bout}.")
        action.sentence = f"Round {round} is drawn. {action.sentence}"
    tournament.round = round
    tournament.save()
    update_stage(action, tournament)


def update_stage(action: Action, tournament: Tournament) -> None:
    left = TournamentState(tournament).states_still_in
    tournament.stage = Tournament.Stage.RUNNING if len(left) > 1 else Tournament.Stage.OVER
    tournament.save()
    if len(left) == 1:
        action.say(f"{left[0].contender} is the champion, and takes home {format_gp(left[0].pot)}.")
    elif not left:
        action.say("Nobody is left, so there is no champion.")


def record_between_rounds(action: Action, contender: Contender, kind: str, **details: int) -> None:
    contender.between_rounds.create(round=contender.tournament.round + 1, action=action, kind=kind, **details)


def require_contender_unchanged(action: Action, fighter: ContenderState) -> None:
    news = f"That page was out of date. {fighter.contender} now {listed(fighter.shown_facts)}."
    require_unchanged(action, news, standing=fighter.shown_facts)


def _require_running(tournament: Tournament) -> None:
    if tournament.stage != Tournament.Stage.RUNNING:
        raise Refusal(f"{tournament} is {tournament.get_stage_display().lower()}.")


def _require_between_bouts(action: Action, contender: Contender) -> ContenderState:
    require_can_play(action, contender)
    fighter = TournamentState(contender.tournament).contender_state(contender)
    if contender.is_npc:
        raise Refusal("An NPC always stays, and starts each bout at full HP.")
    if fighter.current_bout:
        raise Refusal(f"Round {fighter.current_bout.round} has been drawn. {contender} must fight it, or submit.")
    _require_running(contender.tournament)
    if not fighter.is_still_in:
        raise Refusal(f"{contender} is out of the tournament.")
    require_contender_unchanged(action, fighter)
    return fighter


def _require_can_rest(action: Action, contender: Contender) -> ContenderState:
    fighter = _require_between_bouts(action, contender)
    if not fighter.win_count:
        raise Refusal("Resting and drinking come between bouts, and this fighter has not fought yet.")
    return fighter


def _publish_choices(action: Action, fighter: ContenderState) -> None:
    contender, coming = fighter.contender, fighter.tournament.round + 1
    for each in contender.between_rounds.filter(round=coming, action__sentence="").select_related("action"):
        if each.kind == Kind.REST:
            did = f"rests, and rolls {each.amount} on a d{each.sides}"
        else:
            did = "gets drunk" if each.kind == Kind.DRINK else "has decided again"
        each.action.say(f"{contender} {did}, and takes it back." if each.taken_back_in_id else f"{contender} {did}.")
        each.action.save()
        if each.kind == Kind.REST:
            log_dice(
                each.action, f"{contender} rests", [each.amount], typed=each.typed, taken_back_in=each.taken_back_in
            )
    if fighter.decision == Kind.QUIT:
        action.say(f"{contender} quits with {format_gp(fighter.pot)}.")


def _bout_entry(action: Action, fighter: ContenderState, throw: DieRoller) -> dict[str, object]:
    contender, now = fighter.contender, fighter.condition
    fatigue = tuple((sides, throw(sides)) for sides in fighter.unspent_hit_dice if contender.is_npc)
    if fatigue:
        log_dice(action, f"{contender}'s hit dice", [face for _, face in fatigue])
    return BoutEntry(
        name=contender.name,
        build=contender.build,
        hp=now.hp,
        spent=tuple(now.spent),
        is_npc=contender.is_npc,
        drunk=now.drunk,
        fatigue=fatigue,
    ).as_data()


def log_dice(action: Action, title: str, faces: list[int], **more: object) -> None:
    """Writes dice to the campaign's log. Every member reads it, so it gets the faces and never a bonus."""
    Answer.objects.create(action=action, step="ring", title=title, faces=faces, reading=listed(map(str, faces)), **more)
