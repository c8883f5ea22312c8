"""Buying, selling and moving gear. Where a group is armed alike, each of these is done for all of it."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import service
from campaigns.models import Action, ActionKind, Gear, LedgerReason, Team, Warrior
from campaigns.roster import Roster, WarriorCard
from campaigns.rules import carrying, special_limits, succession, trading
from campaigns.rules.career import Effect, EffectKind, gift_effects
from campaigns.rules.refusal import Refusal, refuse_if_problems
from campaigns.rules.schema import Item
from campaigns.rules.words import gc
from campaigns.services import careers, gear_moves, hiring, ledger
from campaigns.services.roster_editor import (
    RosterEditor,
    require_price_unchanged,
    require_within_limits,
    start_roster_change,
)
from campaigns.stale_forms import require_unchanged


@service(ActionKind.BUY)
def buy(action: Action, *, team: Team, item: str, warrior: Warrior | None = None, allow: bool = False) -> None:
    editor = start_roster_change(action, team)
    card = _card_to_equip(editor.roster, warrior, is_buying=True) if warrior else None
    if why_not := succession.why_no_purchases(editor.roster.warband, editor.roster.sheets):
        require_within_limits(action, team, [why_not], allow=allow)
    offer = editor.offers_for(None if allow else card).get(item)
    if offer is None:
        raise Refusal(f"That is not for sale to {warrior or 'this team'}.")
    recipients, quote = editor.recipient_cards(card, offer.item), editor.quote_for(offer, card)
    if quote.why_not:
        raise Refusal(quote.why_not)
    require_price_unchanged(action, quote.cost)
    quote.use_up_rolls(action)
    if offer.item.becomes:
        return hiring.buy_companion(action, editor.roster, offer.item.becomes, quote.cost, allow=allow)
    require_within_limits(action, team, new_breaches(editor.roster, recipients, offer.item), allow=allow)
    _warn_if_bound(action, offer.item, recipients)
    what = f"{offer.item.name} for {_recipients_in_words(recipients)}"
    ledger.spend(action, team, (LedgerReason.PURCHASE, quote.cost, what))
    for place, piece in enumerate(quote.pieces):
        # A hired sword keeps whatever he is given.
        kept = replace(piece, free=True) if recipients and recipients[place].sheet.unit.hired else piece
        hiring.create_gear(action, team, recipients[place].warrior if recipients else None, [kept])
    if recipients and recipients[0].sheet.unit.hired:
        ask_to_confirm(action, f"Buy it for {warrior}?", "It is his to keep, and is never sold or moved.", yes="Buy")
    return action.say(f"{team.name} bought: {what}, {gc(quote.cost)}.")


@service(ActionKind.BUY_STYLE)
def buy_style(action: Action, *, team: Team, warrior: Warrior, style: str) -> None:
    roster = start_roster_change(action, team).roster
    card = _card_to_equip(roster, warrior)
    bundle, recipients = trading.styles_for(card.sheet).get(style), roster.cards_armed_alike(card)
    if card.sheet.unit.kits:
        raise Refusal(f"The gear that {warrior.name} came with is never replaced.")
    if bundle is None:
        raise Refusal(f"{warrior.name} cannot fight in that style.")
    cost, whom = bundle.price * len(recipients), _recipients_in_words(recipients)
    require_price_unchanged(action, cost)
    ledger.spend(action, team, (LedgerReason.PURCHASE, cost, f"{bundle.name} style for {whom}"))
    for each in recipients:
        gear_moves.move(action, [gear for gear in each.bought_gear if not why_cannot_be_moved(gear)], warrior=None)
        free = [] if any(gear.is_free for gear in each.gear) else trading.free_items(each.sheet)
        hiring.create_gear(action, team, each.warrior, trading.style_items(each.sheet, bundle) + free)
    action.say(f"{whom} took up the {bundle.name} style for {gc(cost)}.")
    if card.bought_gear:
        action.say("The old gear is in the stash.")


@service(ActionKind.BUY_GIFT)
def buy_gift(action: Action, *, team: Team, warrior: Warrior, gift: str) -> None:
    card = start_roster_change(action, team).roster.require_present(warrior)
    chosen = trading.gifts_he_may_pick(card.sheet).get(gift)
    if chosen is None:
        raise Refusal(f"{warrior.name} cannot buy that.")
    require_price_unchanged(action, chosen.price)
    text = f"{chosen.name} for {warrior.name}: {gc(chosen.price)}"
    fee = Effect(EffectKind.GOLD, text, LedgerReason.FEE, -chosen.price)
    careers.record(action, warrior, [fee, *gift_effects(chosen)])
    action.say(f"{text}.")


@service(ActionKind.SELL)
def sell(action: Action, *, team: Team, gear: Gear) -> None:
    roster = start_roster_change(action, team).roster
    selling = with_group_copies(roster, gear)
    _require_holder(action, gear)
    require_price_unchanged(action, sum(each.resale_price for each in selling))
    sell_gear_pieces(action, roster, selling)


@service(ActionKind.MOVE_GEAR)
def move_gear(action: Action, *, team: Team, gear: Gear, warrior: Warrior | None = None, allow: bool = False) -> None:
    editor = start_roster_change(action, team)
    roster, item = editor.roster, gear.as_item
    moving = with_group_copies(roster, gear)
    _require_holder(action, gear)
    if why := why_cannot_be_moved(gear):
        raise Refusal(why)
    card = _card_to_equip(roster, warrior) if warrior else None
    if card and gear in [held for each in roster.cards_armed_alike(card) for held in each.gear]:
        raise Refusal(f"{card.warrior.name} has that already.")
    recipients = editor.recipient_cards(card, item)
    # Whatever is left over stays in the stash, and whatever is lacking comes from it.
    pool = _available_copies(roster, gear)
    refuse_if_problems(_shortage_problems(pool, recipients))
    require_within_limits(action, team, new_breaches(roster, recipients, item, moving), allow=allow)
    _warn_if_bound(action, item, recipients)
    gear_moves.move(action, moving, warrior=None)
    for recipient, piece in zip(recipients, pool, strict=False):
        gear_moves.move(action, [piece], warrior=recipient.warrior)
    action.say(f"{gear.name} moved to {_recipients_in_words(recipients)}.")


@service(ActionKind.SWAP_GEAR)
def swap_gear(action: Action, *, team: Team, warrior: Warrior, other: Warrior) -> None:
    roster = start_roster_change(action, team).roster
    if warrior == other:
        raise Refusal("Pick a team-mate to swap with.")
    first, second = _card_to_equip(roster, warrior), _card_to_equip(roster, other)
    news = f"What {warrior} carries has changed while this page was open. Look at it before you swap."
    require_unchanged(action, news, carried=first.bought_gear)
    refuse_if_problems(swap_problems(roster, first, second))
    for giver, recipient in ((first, second), (second, first)):
        gear_moves.move(action, giver.bought_gear, warrior=recipient.warrior)
    action.say(f"{warrior.name} and {other.name} swapped gear.")


def swap_problems(roster: Roster, first: WarriorCard, second: WarriorCard) -> list[str]:
    for giver in (first, second):
        if len(roster.cards_armed_alike(giver)) > 1 or any(map(why_cannot_be_moved, giver.bought_gear)):
            return [f"{giver.warrior.name} cannot hand over everything. Move items one at a time."]
    for giver, recipient in ((first, second), (second, first)):
        unfit = [problem for item in giver.bought_items for problem in _fitting_problems(recipient, item)]
        if problems := carrying.carrying_problems(recipient.sheet, giver.bought_items) + unfit:
            return problems
    return []


def why_cannot_be_moved(gear: Gear) -> str:
    """Why it cannot be moved from its carrier, or "" if it can."""
    if gear.is_heirloom:
        return f"The {gear.name.lower()} is an heirloom, and is never handed over."
    return f"The {gear.name.lower()} never leaves its carrier." if gear.warrior_id and gear.as_item.bound else ""


def move_problems(editor: RosterEditor, gear: Gear, card: WarriorCard, *, allow: bool) -> list[str]:
    recipients = editor.recipient_cards(card, gear.as_item)
    breaches = (
        [] if allow else new_breaches(editor.roster, recipients, gear.as_item, with_group_copies(editor.roster, gear))
    )
    return _shortage_problems(_available_copies(editor.roster, gear), recipients) or breaches


def _available_copies(roster: Roster, gear: Gear) -> list[Gear]:
    return list(dict.fromkeys([*with_group_copies(roster, gear), *(e for e in roster.stash if e.item == gear.item)]))


def _shortage_problems(pool: Sequence[Gear], recipients: Sequence[WarriorCard]) -> list[str]:
    if len(pool) >= len(recipients):
        return []
    return [f"A group is armed alike, so that takes {len(recipients)}, and you have {len(pool)}."]


def with_group_copies(roster: Roster, gear: Gear) -> list[Gear]:
    """This piece, and the same one from each of its carrier's group."""
    if gear.is_free:
        raise Refusal(f"That {gear.name.lower()} came free, and is never sold or handed over.")
    card = roster.require_present(gear.warrior) if gear.warrior else None
    if gear not in roster.tradable_gear:
        raise Refusal(f"The team no longer has that {gear.name.lower()}.")
    if card is None:
        return [gear]
    mates = [each.copies_of(gear.item) for each in roster.cards_armed_alike(card) if each is not card]
    return [gear, *(held[0] for held in mates if len(held) >= len(card.copies_of(gear.item)))]


def sell_gear_pieces(action: Action, roster: Roster, gear: Sequence[Gear]) -> None:
    if gear[0].as_item.unsellable:
        raise Refusal(f"Nobody will buy the {gear[0].name.lower()}.")
    what = f"{gear[0].name} ×{len(gear)}" if len(gear) > 1 else gear[0].name
    gold = sum(each.resale_price for each in gear)
    for each in gear:
        gear_moves.move(action, [each], lost_in=action, sold=True, sold_for=each.resale_price)
    ledger.post(action, roster.team, LedgerReason.SALE, gold, f"Sold: {what}")
    action.say(f"{roster.team.name} sold: {what}, {gc(gold)}.")


def _warn_if_bound(action: Action, item: Item, recipients: Sequence[WarriorCard]) -> None:
    if item.bound and recipients:
        question = f"Give the {item.name.lower()} to {_recipients_in_words(recipients)}?"
        ask_to_confirm(action, question, "It can never be moved or sold after that.", yes="Give it")


def _require_holder(action: Action, gear: Gear) -> None:
    where = f"with {gear.warrior}" if gear.warrior else "in the stash"
    require_unchanged(action, f"That {gear.name.lower()} has been moved, and is now {where}.", holder=gear.warrior)


def _card_to_equip(roster: Roster, warrior: Warrior, *, is_buying: bool = False) -> WarriorCard:
    card = roster.require_present(warrior)
    if card.sheet.unit.hired and card.can_be_armed and not is_buying:
        raise Refusal(f"{warrior.name} takes only weapons that are bought for him.")
    if card.sheet.unit.hired and not card.can_be_armed:
        raise Refusal(f"{warrior.name} is a hired sword, whose gear never changes.")
    return card


def new_breaches(
    roster: Roster, recipients: Sequence[WarriorCard], item: Item, moving: Sequence[Gear] = ()
) -> list[str]:
    """What giving each of them the item would break. `moving` is the pieces that are taken for that."""
    own = [
        problem
        for card in recipients
        for problem in carrying.carrying_problems(card.sheet, [*card.bought_items, item])
        + _fitting_problems(card, item)
        if problem not in carrying.carrying_problems(card.sheet, card.bought_items)
    ]
    more = len(recipients) - sum(bool(gear.warrior_id) for gear in moving)
    return own + (roster.shared_limit_problems((), [item] * more) if roster.warband.limits else [])


def _fitting_problems(card: WarriorCard, item: Item) -> list[str]:
    is_fitting = (
        special_limits.has_injury_needed_for(card.sheet, item) or card.copies_of(item.slug) or not card.has_fought
    )
    return [] if is_fitting else [f"{card.warrior.name} has no injury that calls for a {item.name.lower()}."]


def _recipients_in_words(recipients: Sequence[WarriorCard]) -> str:
    if len(recipients) > 1:
        return f"{len(recipients)} of {recipients[0].warrior.group}"
    return recipients[0].warrior.name if recipients else "the stash"
