"""Reading an imported campaign as its pages will, to find anything that it refers to and lacks."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from zoneinfo import available_timezones

from django.db import transaction

from campaigns.models import AppFight, Campaign, Match, Phase, RefereeCall, Team
from campaigns.roster import load_roster
from campaigns.rules.carrying import equipment_lists
from campaigns.rules.combat.slugs import check_combat_figures
from campaigns.rules.fight_sides import MONSTERS
from campaigns.rules.refusal import Refusal
from campaigns.rules.stored_fight import record_faults
from pitfighter.corrections.audit import audit_mismatches
from pitfighter.matches.procedures.between_matches import BetweenMatchesSequence
from pitfighter.matches.procedures.post_match import PostMatchSequence
from pitfighter.matches.procedures.pre_match import PreMatchSequence
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.ringside.matchup_and_result import result_of
from pitfighter.matches.ringside.referee import RefereeSequence
from pitfighter.matches.services.phases import entrants_of
from pitfighter.matches.services.results import store_result
from pitfighter.tournaments.models import Bout, Tournament
from pitfighter.tournaments.state import TournamentState
from pitfighter.transfers.campaign_file.consistency import inconsistent_rows
from pitfighter.transfers.campaign_file.upgrades import UNREADABLE


def check_readable(campaign: Campaign, number_of: Callable[[str, int], int]) -> Iterator[float]:
    """Reads an imported campaign as pages would, yielding the fraction done. `number_of` numbers a faulty row."""
    if campaign.time_zone not in available_timezones():
        raise Refusal("campaign, time_zone: this site does not know that time zone.")
    with _refused_if_unreadable("rulesets"):
        _ = campaign.rules
    for title, pk, fault in inconsistent_rows(campaign):
        raise Refusal(f"{title}, row {number_of(title, pk)}: {fault}.")
    open_calls = RefereeCall.objects.filter(match__campaign=campaign, is_open=True)
    parts: list[tuple[str, Any, Callable[[Any], object]]] = [
        ("teams", campaign.teams.all(), _read_team),
        ("venues", campaign.venues.all(), lambda venue: venue.arena),
        ("matches", campaign.matches.all(), _read_match),
        ("app_fights", AppFight.objects.filter(match__campaign=campaign), _read_app_fight),
        ("calls", open_calls, lambda call: RefereeSequence(call).next_question()),
        ("bouts", Bout.objects.filter(tournament__campaign=campaign).exclude(second=None), _read_bout),
        ("tournaments", campaign.tournaments.all(), _read_tournament),
    ]
    todo = [(title, rows, read, pk) for title, rows, read in parts for pk in rows.values_list("pk", flat=True)]
    for done, (title, rows, read, pk) in enumerate(todo, 1):
        with _refused_if_unreadable(f"{title}, row {number_of(title, pk)}"):
            read(rows.get(pk=pk))
        # Report at most half done, since auditing the ledger below takes about as long again.
        yield done / len(todo) / 2
    with _refused_if_unreadable("ledger"):
        mismatch = next(audit_mismatches(campaign), None)
    if mismatch:
        raise Refusal(f"The file's books do not balance. {mismatch}.")


@contextmanager
def _refused_if_unreadable(where: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal}") from None
    except (*UNREADABLE, AssertionError, RuntimeError, StopIteration):
        raise Refusal(f"{where}: it, or a row that goes with it, names something that is not there.") from None


def _read_team(team: Team) -> None:
    rules = team.campaign.rules
    roster = load_roster(team, rules)
    if not team.is_gang:
        _ = roster.breaches, roster.rolls_due_in_words, roster.can_study_magic_or_raise_dead
        for sheet in (card.sheet for card in roster.all_cards):
            _ = sheet.profile, sheet.maximums, sheet.ability_names, sheet.lore
        _ = [equipment_lists(sheet) for sheet in roster.sheets]
    BetweenMatchesSequence(team).next_question()


def _read_match(match: Match) -> None:
    _ = (
        match.scenario,
        match.arena,
        [match.core_rules.monsters[each.monster] for each in match.fighters.exclude(monster="")],
    )
    check_combat_figures(match.combat_book.figures)
    PreMatchSequence(match).next_question()
    if not match.is_street and match.incidents.exists():
        _ = FightLog.for_match(match).result
    if match.phase == Phase.SETTLED:
        for entrant in match.entrants.with_dice_to_come():
            PostMatchSequence(entrant).next_question()


def _read_app_fight(fight: AppFight) -> None:
    slugs = {MONSTERS, *(each.slug for rows in (fight.match.entrants, fight.match.fighters) for each in rows.all())}
    for fault in record_faults(fight.record, fight.arena, slugs):
        raise Refusal(f"{fault}.")
    if fight.match.phase == Phase.APP_FIGHT:
        # Its showing will end on this site, so it must give a result that can stand.
        with transaction.atomic():
            store_result(fight.match, entrants_of(fight.match), result_of(fight.match, fight.record))
            transaction.set_rollback(True)


def _read_bout(bout: Bout) -> None:
    # Try a finished bout's entries too, since it is replayed from them if it is reopened.
    _ = bout.state, bout.replay_steps([])


def _read_tournament(tournament: Tournament) -> None:
    for fighter in TournamentState(tournament).contender_states:
        _ = fighter.shown_facts, fighter.unspent_hit_dice
