"""Changing a fighter outside the steps of a bout."""

from campaigns.gateway import require_organiser, service
from campaigns.models import Action, ActionKind
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import signed
from campaigns.services.people import require_unused_name
from campaigns.stale_forms import require_unchanged
from pitfighter.tournaments.models import Contender, Tournament
from pitfighter.tournaments.rules.characters import CharacterStats
from pitfighter.tournaments.rules.steps import Adjustment
from pitfighter.tournaments.services.entries import require_can_play
from pitfighter.tournaments.services.moves import make_move
from pitfighter.tournaments.services.rounds import record_between_rounds, require_contender_unchanged
from pitfighter.tournaments.state import TournamentState

BETWEEN_BOUTS = {"hp": "HP", "hit_dice": "Unspent hit dice", "pot": "The pot, in GP"}


@service(ActionKind.EDIT_CONTENDER)
def edit_contender(
    action: Action, *, contender: Contender, name: str, about: str = "", build: CharacterStats, note: str = ""
) -> None:
    """Edits a contender. His player may until the entries close, and after that only the GM, with a note."""
    require_can_play(action, contender)
    tournament = contender.tournament
    if tournament.stage != Tournament.Stage.ENTRIES:
        require_organiser(action, "change a fighter once the entries have closed")
        if not note:
            raise Refusal("Say why, in a note.", field="note")
    news = (
        f"This entry has been changed since you opened it, and is now {contender}: {contender.build}. "
        "Save again to replace that with what is here."
    )
    require_unchanged(action, news, entry=contender.editable_values)
    require_unused_name(name, tournament.contenders.exclude(pk=contender.pk))
    has_new_build = build != contender.build
    contender.name, contender.about, contender.entered_as = name, about, build.as_data()
    contender.save()
    if has_new_build and (bout := TournamentState(tournament).contender_state(contender).current_bout):
        change = Adjustment(side=0 if bout.first_id == contender.pk else 1, build=build, note=note)
        make_move(action, bout, bout.replay(), [change])
    else:
        action.say(f"{action.actor} changes the entry of {name}{_for_players(note, contender)}.")


@service(ActionKind.ADJUST_CONTENDER)
def adjust_contender(action: Action, *, contender: Contender, what: str, amount: int, note: str) -> None:
    require_organiser(action, "adjust a fighter")
    if not amount:
        raise Refusal("Enter an amount to add, or a negative one to take away.", field="amount")
    fighter = TournamentState(contender.tournament).contender_state(contender)
    require_contender_unchanged(action, fighter)
    if what == "pot":
        if fighter.round_lost or fighter.pot + amount < 0:
            why = f"{contender} has no pot." if fighter.round_lost else "A pot cannot be negative."
            raise Refusal(why, field="amount")
        contender.bonus, contender.bonus_at_wins = fighter.pot_bonus + amount, fighter.win_count
        contender.save()
    elif fighter.is_between_bouts:
        record_between_rounds(action, contender, what, amount=amount)
    else:
        raise Refusal("That is for a fighter who is between bouts. In a bout, adjust it on the bout's page.")
    # An NPC's pot is public, but neither its other stats nor a note about it are.
    change = "" if contender.is_npc and what != "pot" else f": {BETWEEN_BOUTS[what]} {signed(amount)}"
    action.say(f"The GM adjusts {contender}{change}{_for_players(note, contender)}.")


def _for_players(note: str, contender: Contender) -> str:
    return f" ({note})" if note and not contender.is_npc else ""
