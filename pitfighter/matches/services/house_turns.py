"""House teams taking their own turns.

Nothing is queued: a team's next move is read from how things stand, and is one short action. So whatever a crash cuts
short is simply still due, and the worker finds it.
"""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns.gateway import Actor
from campaigns.models import Action, Campaign, Entrant, Phase, Role, Step, Team
from campaigns.rules.auto_play.decisions import fighting_strength
from campaigns.rules.dice import DieRoller
from campaigns.services import gear, hiring, teams
from campaigns.services.dice import fair_die
from campaigns.services.roster_editor import RosterEditor
from pitfighter.jobs.pauses import pausing_between_writes
from pitfighter.matches.procedures.between_matches import BetweenMatchesSequence
from pitfighter.matches.procedures.post_match import PostMatchSequence
from pitfighter.matches.procedures.pre_match import PreMatchSequence
from pitfighter.matches.services import captives, finishing, results
from pitfighter.matches.services.auto_play import (
    ServiceCall,
    dice_moves,
    line_up_moves,
    make_first_allowed_move,
    shopping_moves,
)
from pitfighter.matches.services.house_captives import captive_moves
from pitfighter.matches.services.phases import entrants_of
from wagers import services as wagers
from wagers.book import Book, CompulsoryWagerStatus

logger = logging.getLogger(__name__)
# Far more than any turn takes. A campaign's own rules must not be able to keep a request going for ever.
MOST_MOVES = 200
# By campaign id, the `teams_revision` at which the worker last found nothing to do.
_caught_up: dict[int, int] = {}


def take_turns_after(action: Action) -> None:
    """The gateway calls this after a person's action, so that their next page already shows the house's answer."""
    if (action.actor.is_house and not action.is_taken_by_app) or action.campaign.state != Campaign.State.OPEN:
        return
    among = Team.objects.filter(campaign=action.campaign_id)
    try:
        take_house_turns(among.filter(entries__match=action.match_id) if action.match_id else among)
    except Exception:
        # The person's own action stands, so their form must not seem to have failed.
        logger.exception("A house team could not take its turn, which the worker will try again")


def take_overdue_turns() -> None:
    """For the worker. It looks at each campaign with a house team once after starting, and then after each change."""
    house_teams = Team.objects.run_by_the_house().filter(campaign__state=Campaign.State.OPEN)
    for campaign, revision in set(house_teams.values_list("campaign", "campaign__teams_revision")):
        if _caught_up.get(campaign) != revision:
            try:
                take_house_turns(Team.objects.filter(campaign=campaign))
            except Exception:
                logger.exception("A house team could not take its turn, which will be tried again")
            else:
                _caught_up[campaign] = revision


def take_house_turns(among: QuerySet[Team], throw: DieRoller = fair_die, at: datetime | None = None) -> None:
    """Moves the house teams among these until each waits for a person. Whoever builds a campaign must call this."""
    # A correction can leave a retired team with an injury to roll.
    in_play = Q(status=Team.Status.ACTIVE) | Q(Exists(Entrant.objects.filter(team=OuterRef("pk"), reopened=True)))
    waiting = list(among.filter(in_play, owner__is_house=True).values_list("pk", flat=True))
    idle, moves_left = 0, MOST_MOVES * len(waiting)
    with pausing_between_writes():
        # One team's move can give another something to do.
        while idle < len(waiting) and moves_left:
            if _move(waiting[0], throw, at):
                idle, moves_left = 0, moves_left - 1
            else:
                idle, waiting = idle + 1, [*waiting[1:], waiting[0]]


def _move(team_id: int, throw: DieRoller, at: datetime | None) -> Action | None:
    # A request and the worker may both be here. Read before anything else, the seat's last action gives them the same
    # one-time key, so only one of them acts.
    last = Action.objects.filter(actor__teams=team_id).values_list("key", flat=True).last()
    team = Team.objects.select_related("owner", "campaign").get(pk=team_id)
    key = hashlib.sha256(f"{team.owner.slug}:{last}".encode()).hexdigest()[:32]
    return make_first_allowed_move(Actor(team.owner, key, at=at or timezone.now()), _moves(team, throw))


def _moves(team: Team, throw: DieRoller) -> Iterator[ServiceCall]:
    between = BetweenMatchesSequence(team)
    entrants = list(team.entries.with_dice_to_come().select_related("match"))
    for entrant in entrants:
        if entrant.match.phase == Phase.SETTLED:
            yield from _post_match_moves(entrant, between.editor, throw)
        else:
            yield from _match_moves(entrant, throw)
    if team.is_active:
        yield from captive_moves(between, throw)
        if not any(entrant.locks_roster for entrant in entrants):
            yield from dice_moves(between, throw)
            yield from _recovery_moves(between.editor, throw)


def _match_moves(entrant: Entrant, throw: DieRoller) -> Iterator[ServiceCall]:
    match = entrant.match
    if match.phase in (Phase.ARENA, Phase.FIGHT, Phase.APP_FIGHT):
        return
    entrants = entrants_of(match)
    people = [each for each in entrants if not each.team.owner.is_house]
    if match.phase == Phase.BOOK:
        yield from _wager_moves(entrant)
    elif match.phase == Phase.RESULT:
        if not entrant.confirmed and _can_be_believed(entrant, people):
            yield partial(_confirm, entrant)
    elif match.phase == Phase.LINE_UPS:
        # A line-up makes the dice final, and somebody may yet need to take back a typed one.
        answers = PreMatchSequence(match, entrants).answers
        picking = [each for each in people if not (each.has_nobody or each.fighters.filter(role=Role.PICKED).exists())]
        if not picking or not answers or answers[-1].rolled_by_app:
            yield from line_up_moves(entrant)
    else:
        sequence = PreMatchSequence(match, entrants)
        pending = sequence.next_question()
        ours = [each.slug for each in sequence.fighters if each.entrant_id == entrant.pk]
        is_about_ours = pending and any(slug in ours for slug in pending.task.key.split(":"))
        if is_about_ours or not people:
            yield from dice_moves(sequence, throw, everyone=not people)


def _wager_moves(entrant: Entrant) -> Iterator[ServiceCall]:
    match, book = entrant.match, Book(entrant.match)
    own = book.entrant_of(entrant.team.owner_id)
    assert own
    if (owed := book.compulsory_wager_status(own)) == CompulsoryWagerStatus.CAN_PAY:
        yield partial(wagers.place_wager, match=match, purse=own.team, backs=own, stake=book.minimum_stake)
    elif owed == CompulsoryWagerStatus.MUST_SELL:
        for piece in book.gear_in_forced_sale_order(own):
            yield partial(wagers.sell_gear_to_raise_wager, match=match, gear=piece)


def _can_be_believed(entrant: Entrant, people: Sequence[Entrant]) -> bool:
    """The house saw nothing. It goes along with an organiser, or with players who have checked on each other."""
    recorded = entrant.match.recorded_in
    if recorded and recorded.actor.is_organiser:
        return True
    return len(people) > 1 and all(each.confirmed for each in people)


def _confirm(entrant: Entrant, actor: Actor) -> Action:
    """Only the result that it judged, which a player may have replaced since."""
    shown = {"result": str(entrant.match.result_version)}
    return results.confirm_result(replace(actor, shown=shown), entrant=entrant)


def _post_match_moves(entrant: Entrant, editor: RosterEditor, throw: DieRoller) -> Iterator[ServiceCall]:
    team, sequence = entrant.team, PostMatchSequence(entrant)
    yield from dice_moves(sequence, throw)
    if entrant.step != Step.PURCHASES or sequence.tasks():
        return
    if not (entrant.match.is_exhibition or editor.why_cannot_trade):
        for corpse in captives.awakenable_heroes(team):
            yield partial(captives.awaken_dead_hero, team=team, warrior=corpse)
        yield from _trading_moves(editor, throw)
    yield partial(finishing.finish_post_match, entrant=entrant)
    # That is refused if the team is over its size.
    if editor.roster.size > editor.roster.size_limit:
        for card in sorted(editor.roster.henchmen, key=lambda each: fighting_strength(each.sheet.profile)):
            yield partial(hiring.dismiss, warrior=card.warrior)


def _trading_moves(editor: RosterEditor, throw: DieRoller) -> Iterator[ServiceCall]:
    for piece in editor.roster.stash:
        if piece.resale_price and not (piece.as_item.unsellable or piece.as_item.size_bonus):
            yield partial(gear.sell, team=editor.team, gear=piece)
    yield from shopping_moves(editor, throw)


def _recovery_moves(editor: RosterEditor, throw: DieRoller) -> Iterator[ServiceCall]:
    """With nobody fit, it sits a match out, or else hires. With nobody left and no gold to hire, it retires."""
    roster, team = editor.roster, editor.team
    if roster.fit_cards or editor.unfinished_entrant:
        return
    if roster.can_sit_out:
        yield partial(teams.sit_out, team=team)
        return
    yield from _trading_moves(editor, throw)
    if not any(card.warrior.captor_id for card in roster.cards):
        yield partial(teams.retire_team, team=team)
