"""What a house team does with its captives, and with terms for its own."""

from collections.abc import Iterator
from functools import partial

from campaigns.models import ActionKind, Bargain, TaskKind, Warrior
from campaigns.rules.auto_play.decisions import ransom_demanded
from campaigns.rules.career import EffectKind
from campaigns.rules.dice import DieRoller
from pitfighter.matches.procedures.between_matches import BetweenMatchesSequence
from pitfighter.matches.services import captives
from pitfighter.matches.services.auto_play import ServiceCall, dice_moves


def captive_moves(between: BetweenMatchesSequence, throw: DieRoller) -> Iterator[ServiceCall]:
    """It asks a player for a ransom, and harms the captive only once they have turned that down."""
    team, ransom = between.team, ransom_demanded(between.rulebook)
    for bargain in Bargain.objects.filter(offered_to=team, closed_in=None).select_related("captive"):
        is_ours = bargain.captive.team_id == team.pk
        is_fair = not bargain.gold if is_ours else bool(bargain.exchange_id) or bargain.gold >= ransom
        if is_fair:
            yield partial(captives.answer_terms, team=team, bargain=bargain, on=True)
        yield partial(captives.answer_terms, team=team, bargain=bargain, on=False)
    for captive in between.captives:
        can_bargain = not captive.team.owner.is_house and captives.will_ransom_or_exchange(team, between.rulebook)
        latest = captive.bargains.select_related("closed_in").order_by("pk").last()
        if latest and not latest.closed_in:
            continue
        if not can_bargain or (latest and _was_turned_down(latest, captive)):
            if between.editor.why_locked:
                continue
            yield from _fate_moves(between, captive, throw)
        if can_bargain:
            yield partial(captives.offer_terms, team=team, warrior=captive, gold=ransom)
        yield partial(captives.release_captive, team=team, warrior=captive)
    for task in between.unfinished_tasks(between.warband_tasks):
        if task.kind in (TaskKind.ROB_THE_DEAD, TaskKind.DRAG_OFF):
            yield from dice_moves(between, throw, task.key)


def _was_turned_down(bargain: Bargain, captive: Warrior) -> bool:
    """Terms that were taken, and then undone or followed by another capture, were not."""
    answer = bargain.closed_in
    assert answer
    is_the_owners = (
        answer.verb == ActionKind.ANSWER_TERMS and answer.team_id == captive.team_id == bargain.offered_to_id
    )
    moved = captive.career.filter(kind__in=(EffectKind.FREED, EffectKind.CAPTURED), action__gte=answer.pk)
    return is_the_owners and not moved.exists()


def _fate_moves(between: BetweenMatchesSequence, captive: Warrior, throw: DieRoller) -> Iterator[ServiceCall]:
    """A fight In the Pit is not among them, since it needs two people at a table.

    Nor is sending every captive away, since another's owner may still be thinking over the terms.
    """
    for offer in between.fates_on_offer:
        if offer.fate.decided_by != "number" and captive in offer.captives:
            yield from dice_moves(between, throw, offer.key)
    for fate, service in (("raise", captives.raise_captive_as_zombie), ("sacrifice", captives.sacrifice_captive)):
        if fate in between.captive_options:
            yield partial(service, team=between.team, warrior=captive)
    for task in between.optional_tasks():
        if task.kind == TaskKind.SELL_CAPTIVE and captive.slug in task.key:
            yield from dice_moves(between, throw, task.key)
