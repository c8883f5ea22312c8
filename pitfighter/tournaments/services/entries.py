"""Opening a tournament, and filling its places."""

from itertools import count, cycle, islice

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_can_act_for, require_organiser, service
from campaigns.models import Action, ActionKind, Member
from campaigns.rules.dice import DieRoller
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import counted, listed
from campaigns.services.dice import fair_die
from campaigns.services.people import require_unused_name
from campaigns.stale_forms import require_unchanged
from pitfighter.tournaments.models import Contender, Tournament
from pitfighter.tournaments.rules import draw
from pitfighter.tournaments.rules.characters import CharacterStats, Npc, shipped_npcs
from pitfighter.tournaments.rules.constants import CONSTANTS, format_gp


@service(ActionKind.OPEN_TOURNAMENT)
def open_tournament(action: Action, *, name: str, places: int, stake: int = CONSTANTS.stake) -> None:
    require_organiser(action, "open a tournament")
    _require_size(places)
    pinned = CONSTANTS.pinned.as_data() | {"stake": stake}
    action.campaign.tournaments.create(name=name, places=places, opened_at=action.at, pinned=pinned)
    action.say(f"{name} is taking entries, with {places} places and a stake of {format_gp(stake)}.")


@service(ActionKind.SET_PLACES)
def set_place_count(action: Action, *, tournament: Tournament, places: int) -> None:
    require_organiser(action, "change the number of places")
    require_entries_open(tournament)
    require_unchanged(action, f"{tournament} now has {tournament.places} places.", places=tournament.places)
    _require_size(places, tournament.contenders.count())
    tournament.places = places
    tournament.save()
    action.say(f"{tournament} has {places} places.")


@service(ActionKind.ENTER_CONTENDER)
def enter_character(
    action: Action,
    *,
    tournament: Tournament,
    name: str,
    build: CharacterStats,
    player: Member | None = None,
    guest: str = "",
) -> None:
    """Enters a character for the actor. The GM can enter one for another `player`, or for a new `guest`."""
    if guest:
        require_organiser(action, "add a guest")
        require_unused_name(guest, action.campaign.members.all(), field="guest")
        player = action.campaign.members.create(name=guest)
    player = player or action.actor
    require_can_act_for(action, player)
    if not action.actor.is_organiser and (own := tournament.contenders.filter(player=player).first()):
        raise Refusal(f"You have entered {own} already. The GM can enter another for you.")
    _add_contender(tournament, name, "", build, player)
    action.say(f"{name}, played by {player}, pays {format_gp(tournament.constants.stake)} and enters.")


@service(ActionKind.ADD_NPC)
def add_npc(action: Action, *, tournament: Tournament, name: str, about: str, build: CharacterStats) -> None:
    require_organiser(action, "add an NPC")
    _add_contender(tournament, name, about, build, None)
    action.say(f"{name} enters.")


@service(ActionKind.ADD_HOUSE_NPCS)
def add_shipped_npcs(
    action: Action, *, tournament: Tournament, npc: int | None = None, throw: DieRoller = fair_die
) -> None:
    """Adds the NPC at this place in the shipped list, or else enough at random to fill every empty place."""
    require_organiser(action, "add an NPC")
    require_entries_open(tournament)
    names = [each.name for each in tournament.contenders.all()]
    empty = tournament.places - len(names)
    if npc is None and empty:
        require_unchanged(action, f"{tournament} now has {counted(empty, 'empty place')}.", empty_places=empty)
    fresh_first = sorted(draw.shuffled(shipped_npcs(), throw), key=lambda each: each.name in names)
    chosen: list[Npc] = [shipped_npcs()[npc]] if npc is not None else [*islice(cycle(fresh_first), max(1, empty))]
    for each in chosen:
        taken = {name.casefold() for name in names}
        numbered = (f"{each.name} {number}" if number > 1 else each.name for number in count(1))
        names.append(next(name for name in numbered if name.casefold() not in taken))
        _add_contender(tournament, names[-1], each.about, each.build, None)
    action.say(f"{listed(names[-len(chosen) :])} {'enter' if len(chosen) > 1 else 'enters'}.")


@service(ActionKind.WITHDRAW_CONTENDER)
def withdraw(action: Action, *, contender: Contender) -> None:
    require_can_play(action, contender)
    require_entries_open(contender.tournament)
    lost = "The entry is deleted with its stats, which would have to be entered again."
    ask_to_confirm(action, f"Withdraw {contender}?", lost, yes="Withdraw")
    action.say(f"{contender} withdraws.")
    contender.delete()


@service(ActionKind.CLOSE_ENTRIES)
def close_entries(action: Action, *, tournament: Tournament) -> None:
    require_organiser(action, "close the entries")
    require_entries_open(tournament)
    entrants = list(tournament.contenders.all())
    if (size := len(entrants)) < CONSTANTS.fewest_entrants:
        raise Refusal(f"A tournament needs at least {CONSTANTS.fewest_entrants} entrants, and has {size}.")
    news = f"The entrants have changed, and are now {listed(map(str, entrants))}."
    require_unchanged(action, news, entrants=entrants)
    tournament.stage, tournament.places = Tournament.Stage.RUNNING, size
    tournament.save()
    action.say(f"{tournament} begins, with {counted(size, 'entrant')}.")


@service(ActionKind.REOPEN_ENTRIES)
def reopen_entries(action: Action, *, tournament: Tournament) -> None:
    require_organiser(action, "reopen the entries")
    if tournament.round:
        raise Refusal("Round 1 has been drawn, so nobody else can enter.")
    if tournament.stage == Tournament.Stage.ENTRIES:
        raise Refusal(f"{tournament} is already taking entries.")
    tournament.stage, tournament.places = Tournament.Stage.ENTRIES, min(tournament.places + 1, CONSTANTS.most_entrants)
    tournament.save()
    action.say(f"{tournament} is taking entries again.")


def require_can_play(action: Action, contender: Contender) -> None:
    if contender.player:
        require_can_act_for(action, contender.player)
    else:
        require_organiser(action, "act for an NPC")


def require_entries_open(tournament: Tournament) -> None:
    if tournament.stage != Tournament.Stage.ENTRIES:
        raise Refusal(f"The entries for {tournament} have closed.")


def _require_size(places: int, entered: int = 0) -> None:
    if not (fewest := max(entered, CONSTANTS.fewest_entrants)) <= places <= CONSTANTS.most_entrants:
        raise Refusal(f"There can be {fewest} to {CONSTANTS.most_entrants} places.", field="places")


def _add_contender(tournament: Tournament, name: str, about: str, build: CharacterStats, player: Member | None) -> None:
    require_entries_open(tournament)
    others = list(tournament.contenders.values_list("name", flat=True))
    if len(others) >= tournament.places:
        raise Refusal(f"All {tournament.places} places are taken. The GM can add places, or withdraw an NPC.")
    require_unused_name(name, others)
    tournament.contenders.create(name=name, about=about, entered_as=build.as_data(), player=player)
