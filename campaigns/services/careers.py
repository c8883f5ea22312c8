"""Writing down what happens to warriors, and striking it out again."""

from collections.abc import Iterable

from django.db.models import F

from campaigns.models import Action, CareerEntry, Gear, Group, Team, Warrior
from campaigns.rules.career import Effect, Kind


def record(action: Action, holder: Warrior | Group, effects: Iterable[Effect]) -> None:
    whose = {"warrior" if isinstance(holder, Warrior) else "group": holder}
    for effect in effects:
        CareerEntry.objects.create(
            **whose,
            action=action,
            match=action.match,
            kind=effect.kind,
            slug=effect.slug,
            amount=effect.amount,
            text=effect.text,
        )
        if isinstance(holder, Warrior):
            _bring_about(action, holder, effect)


def _bring_about(action: Action, warrior: Warrior, effect: Effect) -> None:
    """Most effects are read straight from the career. These few also change a column that queries filter on."""
    row = Warrior.objects.filter(pk=warrior.pk)
    match effect.kind:
        case Kind.GONE:
            row.update(fate=effect.slug, left_in=action)
        case Kind.CAPTURED:
            row.update(captor=Team.objects.get(slug=effect.slug), captured_in=action)
        case Kind.PROMOTED:
            row.update(former_group=F("group"), group=None, promoted_in=action)
        case Kind.STRIPPED:
            kept = [slug for slug, item in action.campaign.rules.items.items() if item.category == "misc"]
            warrior.gear.filter(lost_in=None).exclude(item__in=kept if effect.slug == "arms" else []).update(
                lost_in=action
            )


def void(action: Action, earlier: Action) -> None:
    """Undoes everything that `record` did in the earlier action."""
    CareerEntry.objects.standing().filter(action=earlier).update(voided_in=action)
    Warrior.objects.filter(left_in=earlier).update(fate="", left_in=None)
    Warrior.objects.filter(captured_in=earlier).update(captor=None, captured_in=None)
    Warrior.objects.filter(promoted_in=earlier).update(group=F("former_group"), former_group=None, promoted_in=None)
    Gear.objects.filter(lost_in=earlier, sold=False).update(lost_in=None)
