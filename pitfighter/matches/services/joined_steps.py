"""Steps before a fight that one tap takes together.

Each is still its own service, with its own checks and its own line in the log. They share a transaction, so if one is
refused none has happened, and nobody has seen a die that was rolled on the way.
"""

import hashlib
from dataclasses import replace

from django.db import transaction

from campaigns.gateway import Actor
from campaigns.models import Action, Entrant, Match, Phase
from pitfighter.matches.procedures.pre_match import PreMatchSequence
from pitfighter.matches.services import dice, proposals, starting


@transaction.atomic
def accept_and_begin(actor: Actor, *, entrant: Entrant) -> Action:
    """For the last owner to accept."""
    action = proposals.accept_match(actor, entrant=entrant)
    if entrant.match.is_street:
        starting.start_street_battle(actor_for_step(actor, "begin"), match=entrant.match)
    else:
        draw_gates_and_post_odds(actor_for_step(actor, "begin"), match=entrant.match)
    return action


@transaction.atomic
def draw_gates_and_post_odds(actor: Actor, *, match: Match) -> Action:
    _roll_step(actor, match, Phase.ARENA)
    if match.core_rules.house.fair_odds:
        return starting.ask_for_odds(actor, match=match)
    return starting.post_odds(actor, match=match)


@transaction.atomic
def close_book_and_roll(actor: Actor, *, match: Match, cover: bool) -> Action:
    action = starting.close_book(actor, match=match, cover=cover)
    for step in (Phase.WOUNDS, Phase.SCENARIO):
        _roll_step(actor, match, step)
    return action


def _roll_step(actor: Actor, match: Match, step: Phase) -> None:
    """If the match is at this step, the app rolls whatever is left of it, as far as the first choice."""
    match = Match.objects.get(pk=match.pk)
    if match.phase == step and (pending := PreMatchSequence(match).next_question()) and pending.is_roll:
        dice.roll(actor_for_step(actor, step), subject=match, task=pending.task.key, everyone=True)


def actor_for_step(actor: Actor, step: str) -> Actor:
    """The key comes from the form's, so a form that is sent twice repeats none of its steps.

    What the sender was shown is checked by the step that has the form's own key.
    """
    return replace(actor, key=hashlib.sha256(f"{actor.key}:{step}".encode()).hexdigest()[:32], shown=None)
