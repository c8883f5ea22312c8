"""Taking any team's steps with the app's dice and choices. campaigns.rules decides, and the usual services act.

A move is one call of a service. Moves come best first, and the first that is not refused is the one that is made.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from django.db import transaction

from campaigns.gateway import Actor
from campaigns.models import Action, Entrant, Role
from campaigns.roster import WarriorCard
from campaigns.rules.auto_play import decisions, shopping
from campaigns.rules.dice import DieRoller, Roll
from campaigns.rules.refusal import Refusal
from campaigns.services import gear, hiring, ledger
from campaigns.services.roster_editor import RosterEditor
from pitfighter.matches.procedures.dice_sequence import DiceSequence
from pitfighter.matches.services import dice, line_ups

ServiceCall = Callable[[Actor], Action]


def make_first_allowed_move(actor: Actor, moves: Iterable[ServiceCall]) -> Action | None:
    for move in moves:
        try:
            return move(actor)
        except Refusal:
            continue
    return None


def dice_moves(
    sequence: DiceSequence, throw: DieRoller, task: str = "", *, everyone: bool = True, then: dice.Callback = None
) -> Iterator[ServiceCall]:
    """For the sequence's next question, if it has one. `everyone` and `then` are as for `dice.roll`."""
    subject = sequence.subject
    if pending := sequence.next_question(task):
        key = pending.task.key
        if isinstance(pending.question, Roll):
            yield partial(
                dice.roll, subject=subject, task=key, everyone=everyone, throw=throw, earlier=sequence, then=then
            )
            return
        owner = sequence.match or sequence.team
        assert owner
        answered = sum(answer.task == key for answer in sequence.answers_not_taken_back)
        for reply in decisions.ranked_replies(owner.campaign.rules, pending.question, throw, answered):
            yield partial(dice.answer, subject=subject, task=key, reply=reply, earlier=sequence, then=then)
    elif sequence.is_stalled:
        yield partial(dice.resume_stalled_sequence, subject=subject)


def line_up_moves(entrant: Entrant) -> Iterator[ServiceCall]:
    match, fighters = entrant.match, list(entrant.fighters.all())
    if not (entrant.has_nobody or any(each.role == Role.PICKED for each in fighters)):
        choices = line_ups.eligible_fighters(match, entrant, fighters)
        picked = decisions.strongest_line_up(choices, match.line_up_limit or len(choices))
        yield partial(line_ups.pick_line_up, entrant=entrant, fighters=picked)


def shopping_moves(editor: RosterEditor, throw: DieRoller) -> Iterator[ServiceCall]:
    """For the team's next hire or purchase."""
    roster, team = editor.roster, editor.team
    cards = {card.warrior.slug: card for card in roster.cards}
    squads = [_squad_of(editor, card) for card in roster.cards if roster.cards_armed_alike(card)[0] is card]
    shopper = shopping.Shopper(editor.rules, roster.warband, squads)
    pick = partial(decisions.pick_at_random, throw)
    for wanted in shopper.shopping_list(ledger.balance(team)):
        move: ServiceCall
        match wanted:
            case shopping.NewHire(unit=unit, style=style, gifts=gifts):
                move = partial(hiring.hire, team=team, unit=unit, style=style, gifts=gifts, pick=pick)
            case shopping.Reinforcement(key=key, style=style):
                group = cards[key].warrior.group
                assert group
                move = partial(hiring.reinforce, team=team, group=group, style=style, pick=pick)
            case shopping.StylePurchase(key=key, style=style):
                move = partial(gear.buy_style, team=team, warrior=cards[key].warrior, style=style)
            case shopping.ItemPurchase(key=key, item=item):
                move = partial(gear.buy, team=team, warrior=cards[key].warrior, item=item)
        yield partial(_leaving_gold, shopper.gold_to_keep, move)


def _squad_of(editor: RosterEditor, card: WarriorCard) -> shopping.ArmedSquad:
    roster, warrior = editor.roster, card.warrior
    offers = {} if warrior.captor_id or card.sheet.unit.hired else editor.offers_for(card)
    return shopping.ArmedSquad(
        warrior.slug,
        card.sheet,
        card.bought_items,
        {slug: offer.price for slug, offer in offers.items() if not offer.needs_dice},
        len(roster.cards_armed_alike(card)),
        len(roster.groups[warrior.group]) if warrior.group else 0,
    )


@transaction.atomic
def _leaving_gold(gold: int, purchase: ServiceCall, actor: Actor) -> Action:
    """A recruit's kit can cost more than the shopping list reckoned."""
    action = purchase(actor)
    if action.team and ledger.balance(action.team) < gold:
        raise Refusal("That would leave too little for the next wager.")
    return action
