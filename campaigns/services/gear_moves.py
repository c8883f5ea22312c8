"""Gear changing hands. Each move stores the state before it, for undoing it and for rebuilding a past roster."""

from collections.abc import Iterable
from typing import Any

from campaigns.models import Action, CareerEntry, Gear, GearMove


def move(action: Action, gear: Iterable[Gear], *, cause: CareerEntry | None = None, **to: Any) -> None:
    rows = Gear.objects.filter(pk__in=[each.pk for each in gear])
    GearMove.objects.bulk_create(
        GearMove(
            gear=each,
            action=action,
            cause=cause,
            was_with_id=each.warrior_id,
            was_lost=bool(each.lost_in_id),
            was_heirloom=each.is_heirloom,
        )
        for each in rows
    )
    rows.update(**to)


def undo_moves(action: Action, earlier: Action) -> None:
    """Puts back whatever the earlier action moved or sold. The latest goes first, since a piece can move twice."""
    for change in GearMove.objects.filter(action=earlier, cause=None).select_related("gear").reverse():
        move(
            action, [change.gear], lost_in=None, sold=False, warrior=change.was_with_id, is_heirloom=change.was_heirloom
        )


def sync_with_career_entry(action: Action, entry: CareerEntry) -> None:
    """Brings the gear that an entry gave or took into line with whether the entry now stands."""
    changes: dict[Gear, list[GearMove]] = {}
    for change in GearMove.objects.filter(gear__moves__cause=entry).select_related("gear").distinct():
        changes.setdefault(change.gear, []).append(change)
    for gear, history in changes.items():
        gave = next(change for change in history if change.cause_id == entry.pk).was_lost
        owned = gave != bool(entry.voided_in_id)
        if not owned and not gear.lost_in_id:
            move(action, [gear], cause=entry, lost_in=action)
        # What was sold or lost for some other reason stays gone.
        elif owned and gear.lost_in_id and history[-1].cause_id == entry.pk:
            move(action, [gear], cause=entry, lost_in=None)
