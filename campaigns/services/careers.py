"""Writing down what happens to warriors and teams, and striking it out again."""

from collections.abc import Iterable

from django.db.models import F

from campaigns.models import Action, Bargain, CareerEntry, Gear, Group, Reason, Team, Warrior
from campaigns.rules.career import Effect, Kind
from campaigns.services import ledger


def record(action: Action, holder: Warrior | Group | Team, effects: Iterable[Effect]) -> None:
    """In an exhibition the entries are for show, and nothing comes of them."""
    team = holder if isinstance(holder, Team) else holder.team
    warrior = holder if isinstance(holder, Warrior) else None
    for effect in effects:
        entry = CareerEntry.objects.create(
            team=team,
            warrior=warrior,
            group=holder if isinstance(holder, Group) else None,
            action=action,
            match=action.match,
            for_show=bool(action.match and action.match.is_exhibition),
            kind=effect.kind,
            slug=warrior.captor.slug if effect.kind == Kind.FREED and warrior and warrior.captor else effect.slug,
            amount=effect.amount,
            text=effect.text,
        )
        if not entry.for_show:
            _bring_about(action, team, warrior, effect)


def _bring_about(action: Action, team: Team, warrior: Warrior | None, effect: Effect) -> None:
    """Most effects are read straight from the career. These few also change gold, gear, or a column that is queried."""
    row = team.warriors.filter(pk=warrior.pk if warrior else 0)
    carried, items = team.gear.filter(warrior=warrior, lost_in=None), action.campaign.rules.items
    match effect.kind:
        case Kind.GOLD:
            ledger.require_funds(team, -effect.amount)
            ledger.post(action, team, Reason(effect.slug), effect.amount, effect.text)
        case Kind.GAINS:
            item = items[effect.slug]
            team.gear.create(
                warrior=warrior,
                item=item.slug,
                bought_as=item.as_data(),
                listed_price=effect.amount,
                paid=0,
                bought_in=action,
            )
        case Kind.USED:
            Gear.objects.filter(pk__in=carried.filter(item=effect.slug).values("pk")[:1]).update(lost_in=action)
        case Kind.STRIPPED:
            kept = [gear.pk for gear in carried if gear.spec.category == "misc" and effect.slug == "arms"]
            carried.exclude(pk__in=kept).update(lost_in=action)
        case Kind.GONE:
            row.update(fate=effect.slug, left_in=action)
        case Kind.CAPTURED:
            row.update(captor=Team.objects.get(slug=effect.slug), captured_in=action)
        case Kind.FREED:
            row.update(captor=None)
        case Kind.PROMOTED:
            row.update(former_group=F("group"), group=None, promoted_in=action)
    if effect.kind in (Kind.GONE, Kind.FREED, Kind.CAPTURED):
        Bargain.objects.filter(captive=warrior, closed_in=None).update(closed_in=action)
        Bargain.objects.filter(exchange=warrior, closed_in=None).update(closed_in=action)


def void(action: Action, earlier: Action) -> None:
    """Undoes everything that `record` did in the earlier action."""
    entries = CareerEntry.objects.standing().filter(action=earlier)
    for entry in entries.filter(for_show=False, kind__in=(Kind.GOLD, Kind.FREED)).select_related("team"):
        if entry.kind == Kind.GOLD:
            ledger.post(action, entry.team, Reason(entry.slug), -entry.amount, f"Taken back: {entry.text}")
        else:
            entry.team.warriors.filter(pk=entry.warrior_id or 0).update(captor=Team.objects.get(slug=entry.slug))
    entries.update(voided_in=action)
    Warrior.objects.filter(left_in=earlier).update(fate="", left_in=None)
    Bargain.objects.filter(captive__captured_in=earlier, closed_in=None).update(closed_in=action)
    Warrior.objects.filter(captured_in=earlier).update(captor=None, captured_in=None)
    Warrior.objects.filter(promoted_in=earlier).update(group=F("former_group"), former_group=None, promoted_in=None)
    Gear.objects.filter(lost_in=earlier, sold=False).update(lost_in=None)
    Gear.objects.filter(bought_in=earlier, lost_in=None).update(lost_in=action)
