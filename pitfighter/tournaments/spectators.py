"""A tournament as its spectators see it, on a TV or by the public link.

Everything is copied out as plain values, so nothing here leads to a secret choice, a GM's note or an NPC's stats.
"""

from dataclasses import dataclass

from django.db.models import Max
from django.utils.text import Truncator

from campaigns.models import Campaign
from pitfighter.tournaments.bracket import Bracket, build_bracket
from pitfighter.tournaments.models import Bout, Tournament
from pitfighter.tournaments.rules.bout import GM_ADJUSTS
from pitfighter.tournaments.rules.bout_state import BoutFighter
from pitfighter.tournaments.state import TournamentState

# What fits on a TV.
LATEST_LINES, LONGEST_LINE = 3, 130


@dataclass(frozen=True)
class WatchedFighter:
    name: str
    # An NPC's are 1 or 2 out of 2, for below half or not.
    hp: int
    full_hp: int
    is_npc: bool
    conditions: list[str]


@dataclass(frozen=True)
class WatchedBout:
    round: int
    fighters: list[WatchedFighter]
    winner: str
    # The newest first.
    commentary: list[str]


@dataclass(frozen=True)
class Scoreboard:
    name: str
    progress: str
    stake: int
    is_over: bool
    entrants: list[str]
    champion: str
    champions_pot: int
    bracket: Bracket | None
    bout: WatchedBout | None


def current_tournament(campaign: Campaign) -> Tournament | None:
    """The last to begin while it is under way, and otherwise the newest. So one that was left unfinished gives way."""
    begun = campaign.tournaments.exclude(stage=Tournament.Stage.ENTRIES).first()
    return begun if begun and begun.stage == Tournament.Stage.RUNNING else campaign.tournaments.first()


def scoreboard(tournament: Tournament, *, for_tv: bool = False) -> Scoreboard:
    state, is_over = TournamentState(tournament), tournament.stage == Tournament.Stage.OVER
    return Scoreboard(
        name=tournament.name,
        progress=_progress(state),
        stake=tournament.constants.stake,
        is_over=is_over,
        entrants=[each.contender.name for each in state.contender_states],
        champion=state.champion.contender.name if state.champion else "",
        champions_pot=state.champion.pot if state.champion else 0,
        bracket=build_bracket(state, for_tv=for_tv),
        bout=_bout_to_watch(tournament) if for_tv and not is_over else None,
    )


def _progress(state: TournamentState) -> str:
    tournament = state.tournament
    if tournament.stage != Tournament.Stage.RUNNING:
        return tournament.get_stage_display()
    return f"Round {tournament.round}" if state.unfinished_bouts else f"Round {tournament.round + 1} is next"


def _bout_to_watch(tournament: Tournament) -> WatchedBout | None:
    """The round's bout in which something last happened. One between NPCs gives way as soon as it is over."""
    bouts = tournament.bouts.filter(round=tournament.round).exclude(second=None).select_related("first", "second")

    def interest(bout: Bout) -> tuple[bool, int, bool]:
        last_move = bout.last_move or 0  # type: ignore[attr-defined]
        return not (bout.winner_id and bout.is_between_npcs), last_move, not bout.is_between_npcs

    bout = max(bouts.annotate(last_move=Max("moves")).order_by("pk"), key=interest, default=None)
    if bout is None:
        return None
    state = bout.state
    lines = [line.public for line in reversed(state.lines[-LATEST_LINES:])]
    # The rest of an adjustment's line is the GM's note, which was written for members.
    lines = ["The GM makes an adjustment." if line.startswith(GM_ADJUSTS) else line for line in lines]
    return WatchedBout(
        round=state.round,
        fighters=[_watched(fighter, is_over=bool(state.winner)) for fighter in state.fighters],
        winner=state.winner.name if state.winner else "",
        commentary=[Truncator(line).chars(LONGEST_LINE) for line in lines],
    )


def _watched(fighter: BoutFighter, *, is_over: bool) -> WatchedFighter:
    hp, full_hp = fighter.hp, fighter.build.full_hp
    if fighter.is_npc:
        hp, full_hp = (1 if fighter.is_below_half_hp else 2), 2
    temporary = [f"{fighter.temporary_hp} temporary HP"] if fighter.temporary_hp else []
    conditions = [] if is_over else temporary + fighter.condition_labels
    return WatchedFighter(fighter.name, hp, full_hp, fighter.is_npc, conditions)
