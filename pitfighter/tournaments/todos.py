"""What a tournament is waiting on a player for."""

from collections.abc import Iterator, Sequence

from django.urls import reverse

from campaigns.models import Campaign, Member
from pitfighter.tournaments.models import Bout, Contender, Tournament
from pitfighter.tournaments.rules.bout_state import GM
from pitfighter.tournaments.state import TournamentRows, TournamentState


def todos_in(state: TournamentState, seat: Member, bouts: Sequence[Bout] | None = None) -> Iterator[tuple[str, str]]:
    """Each to-do's text and URL. `bouts` are the unfinished ones, if they have already been read in full."""
    if bouts is None:
        bouts = _replayable(_could_wait_on(seat, state.unfinished_bouts))
    tournament = state.tournament
    mine = [each for each in state.contender_states if each.contender.player_id == seat.pk]
    if tournament.stage == Tournament.Stage.ENTRIES:
        if state.empty_place_count and not (mine or seat.is_organiser):
            yield "Enter your character", reverse("enter", args=[tournament.slug])
        elif seat.is_organiser and not state.empty_place_count:
            yield "Close the entries", tournament.get_absolute_url()
    for bout in _could_wait_on(seat, bouts):
        asked = bout.replay().questions
        if any(seat.is_organiser if side == GM else _is_played_by(seat, bout.contenders[side]) for side in asked):
            yield f"Into the ring: {bout}", bout.get_absolute_url()
    if seat.is_organiser and state.unfinished_npc_bouts:
        yield "Decide the bouts between NPCs", tournament.get_absolute_url()
    for contender in state.undecided_contenders:
        if _is_played_by(seat, contender):
            yield f"Stay or quit, {contender}?", tournament.get_absolute_url()
    round_is_over = not (state.unfinished_bouts or state.undecided_contenders)
    if seat.is_organiser and tournament.stage == Tournament.Stage.RUNNING and round_is_over:
        yield f"Draw round {tournament.round + 1}", tournament.get_absolute_url()


def unfinished_tournaments(campaigns: Sequence[Campaign]) -> dict[int, list[tuple[TournamentState, list[Bout]]]]:
    """By campaign id, what `todos_in` needs of each tournament, in as many queries for several as for one."""
    tournaments = list(Tournament.objects.filter(campaign__in=campaigns).exclude(stage=Tournament.Stage.OVER))
    rows = TournamentRows(tournaments)
    states = [TournamentState(tournament, rows) for tournament in tournaments]
    bouts = _replayable([bout for state in states for bout in state.unfinished_bouts if not bout.is_between_npcs])
    found: dict[int, list[tuple[TournamentState, list[Bout]]]] = {campaign.pk: [] for campaign in campaigns}
    for state in states:
        own = [bout for bout in bouts if bout.tournament_id == state.tournament.pk]
        found[state.tournament.campaign_id].append((state, own))
    return found


def _could_wait_on(seat: Member, bouts: Sequence[Bout]) -> list[Bout]:
    return [
        bout
        for bout in bouts
        if not bout.is_between_npcs and any(seat.may_act_for(each.player_id or 0) for each in bout.contenders)
    ]


def _replayable(bouts: Sequence[Bout]) -> list[Bout]:
    """The same bouts, with all that is needed to replay them."""
    rows = Bout.objects.filter(pk__in=[bout.pk for bout in bouts])
    return list(rows.select_related("tournament", "first__player", "second__player").prefetch_related("moves"))


def _is_played_by(seat: Member, contender: Contender) -> bool:
    return seat.plays_for(contender.player) if contender.player else seat.is_organiser
