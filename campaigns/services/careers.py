"""Recording what happens to warriors and teams as career entries, voiding those, and reinstating them."""

from collections.abc import Iterable

from django.db.models import Q

from campaigns.models import Action, Bargain, CareerEntry, Gear, GearMove, Group, LedgerReason, Team, Warrior
from campaigns.rules.career import Effect, EffectKind, Fate
from campaigns.services import gear_moves, ledger

# Most effects are read straight from the career. These also change gear, or a column that is queried.
MOVES_GEAR = (EffectKind.GAINS, EffectKind.KIT, EffectKind.USED, EffectKind.STRIPPED)
CHANGES_WARRIOR = (EffectKind.GONE, EffectKind.CAPTURED, EffectKind.FREED, EffectKind.PROMOTED)


def record(action: Action, holder: Warrior | Group | Team, effects: Iterable[Effect]) -> None:
    """Stores and applies the effects as career entries. An exhibition's are marked `for_show`, and do nothing."""
    team_id = holder.pk if isinstance(holder, Team) else holder.team_id
    warrior = holder if isinstance(holder, Warrior) else None
    for effect in effects:
        entry = CareerEntry.objects.create(
            team_id=team_id,
            warrior=warrior,
            group=holder if isinstance(holder, Group) else None,
            action=action,
            match=action.match,
            task=action.task,
            for_show=bool(action.match and action.match.is_exhibition),
            kind=effect.kind,
            slug=warrior.captor.slug if effect.kind == EffectKind.FREED and warrior and warrior.captor else effect.slug,
            amount=effect.amount,
            text=effect.text,
        )
        if not entry.for_show:
            _apply(action, entry)


def hand_over_leadership(action: Action, leader: Warrior, *, to: Warrior) -> None:
    record(action, leader, [Effect(EffectKind.LEADER, f"Yields the lead to {to}", amount=-1)])


def _apply(action: Action, entry: CareerEntry) -> None:
    match entry.kind:
        case EffectKind.GOLD:
            ledger.require_funds(entry.team, -entry.amount)
            ledger.post(action, entry.team, LedgerReason(entry.slug), entry.amount, entry.text)
        case EffectKind.GAINS | EffectKind.KIT:
            item, price = _item_data_for(action, entry.slug), entry.amount
            gear = entry.team.gear.create(
                warrior=entry.warrior,
                item=entry.slug,
                bought_as=item,
                listed_price=price,
                paid=0,
                is_free=entry.kind == EffectKind.KIT,
                bought_in=action,
            )
            GearMove.objects.create(gear=gear, action=action, cause=entry, was_lost=True)
        case EffectKind.USED:
            owned = entry.team.gear.filter(lost_in=None, item=entry.slug)
            used = owned.filter(warrior=entry.warrior)[:1] or owned.filter(warrior=None)[:1]
            gear_moves.move(action, used, cause=entry, lost_in=action)
        case EffectKind.STRIPPED:
            carried = entry.team.gear.filter(warrior=entry.warrior, lost_in=None)
            taken = [gear for gear in carried if not (gear.as_item.category == "misc" and entry.slug == "arms")]
            gear_moves.move(action, taken, cause=entry, lost_in=action)
        case kind if kind in CHANGES_WARRIOR:
            _update_warrior(action, entry)
        case EffectKind.BECOMES:
            _update_role(action, entry)


def _item_data_for(action: Action, slug: str) -> dict[str, object]:
    """The item with this slug, as data. A captive's gear may have come in a roster file, and be on no list."""
    if item := action.campaign.rules.items.get(slug):
        return item.as_stored_copy()
    copy: dict[str, object] = Gear.objects.filter(team__campaign=action.campaign, item=slug)[0].bought_as
    return copy


def void_entries_of_action(action: Action, earlier: Action) -> None:
    """Voids everything that `record` did in the earlier action."""
    void(action, CareerEntry.objects.in_force().filter(action=earlier))


def void(action: Action, entries: Iterable[CareerEntry]) -> None:
    for entry in reversed(list(entries)):
        _apply_void_state(action, entry, stands=False)


def reinstate(action: Action, entries: Iterable[CareerEntry]) -> None:
    for entry in list(entries):
        entry.voided_periods.create(began_in_id=entry.voided_in_id or action.pk, ended_in=action)
        _apply_void_state(action, entry, stands=True)


def _apply_void_state(action: Action, entry: CareerEntry, *, stands: bool) -> None:
    entry.voided_in = None if stands else action
    entry.save(update_fields=["voided_in"])
    if entry.for_show:
        return
    if entry.kind == EffectKind.GOLD:
        gold, how = (entry.amount, "Stands again") if stands else (-entry.amount, "Taken back")
        ledger.post(action, entry.team, LedgerReason(entry.slug), gold, f"{how}: {entry.text}")
    elif entry.kind in MOVES_GEAR:
        gear_moves.sync_with_career_entry(action, entry)
    elif entry.kind in CHANGES_WARRIOR:
        _update_warrior(action, entry)
    elif entry.kind == EffectKind.BECOMES:
        _update_role(action, entry)
    elif entry.kind == EffectKind.JOINED:
        _sync_recruit(action, entry)


def _sync_recruit(action: Action, joined: CareerEntry) -> None:
    """A recruit whose joining is voided leaves the roster, and what was bought for him goes to the stash."""
    recruit = Warrior.objects.get(pk=joined.warrior_id or 0)
    if not joined.voided_in_id:
        return void(action, recruit.career.in_force().filter(kind=EffectKind.GONE, slug=Fate.UNHIRED))
    if not recruit.fate:
        gear_moves.move(action, recruit.gear.filter(lost_in=None, is_free=False), warrior=None)
    with action.attributed_to(match=None, task=""):
        return record(action, recruit, [Effect(EffectKind.GONE, slug=Fate.UNHIRED)])


def _update_role(action: Action, entry: CareerEntry) -> None:
    unit = None if entry.voided_in_id else entry.team.warband_in(action.campaign.rules).units.get(entry.slug)
    Warrior.objects.filter(pk=entry.warrior_id or 0).update(role=unit.name if unit else "")


def _update_warrior(action: Action, changed: CareerEntry) -> None:
    warrior = Warrior.objects.get(pk=changed.warrior_id or 0)
    entries = list(warrior.career.in_force().filter(kind__in=CHANGES_WARRIOR, for_show=False))
    warrior.apply_career(entries, Team.objects.filter(slug__in=[entry.slug for entry in entries]))
    warrior.save()
    if changed.kind != EffectKind.PROMOTED:
        Bargain.objects.filter(Q(captive=warrior) | Q(exchange=warrior), closed_in=None).update(closed_in=action)
