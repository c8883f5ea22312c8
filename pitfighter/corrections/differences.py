"""What differs between a team before and after, in a player's words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from campaigns.roster import Roster, WarriorCard
from campaigns.rules.career import EffectKind, Fate
from campaigns.rules.words import gc, listed


def roster_differences_in_words(before: Roster, after: Roster) -> Iterator[str]:
    old, new = before.team, after.team
    if old.gold != new.gold:
        yield f"Treasury: {gc(old.gold)} → {gc(new.gold)}."
        if new.gold < 0:
            yield f"They owe {gc(-new.gold)}. They can spend nothing until it is paid off, and can still fight."
    for label, was, now in (
        ("Rating", before.rating, after.rating),
        ("Shards", before.shard_count, after.shard_count),
        ("Prisoners", before.prisoner_count, after.prisoner_count),
        ("Status", old.get_status_display(), new.get_status_display()),
        ("Run by", old.owner.name, new.owner.name),
    ):
        if was != now:
            yield f"{label}: {was} → {now}."
    for card in after.all_cards:
        if changes := list(_warrior_differences(before.card(card.warrior.pk), card)):
            yield f"{card.warrior}: {'; '.join(changes)}."
    if changes := list(_gains_and_losses(map(str, before.stash), map(str, after.stash))):
        yield f"The stash: {'; '.join(changes)}."
    known = [[each.name for each in roster.discoveries] for roster in (before, after)]
    if changes := list(_gains_and_losses(*known)):
        yield f"From exploring: {'; '.join(changes)}."
    if not new.is_gang:
        yield from (f"Outside the limits: {breach}" for breach in after.breaches if breach not in before.breaches)


def _warrior_differences(before: WarriorCard, after: WarriorCard) -> Iterator[str]:
    old, new, fate = before.sheet, after.sheet, after.warrior.fate
    if fate == Fate.UNHIRED:
        if before.warrior.fate != fate:
            yield "never joined"
        return
    if before.warrior.fate != fate:
        with_gear = f", with {listed(map(str, after.gear))}" if after.gear else ""
        yield f"off the roster ({fate})" if fate else f"back on the roster{with_gear}"
    if before.warrior.captor != after.warrior.captor:
        yield f"held by {after.warrior.captor}" if after.warrior.captor else "free"
    if old.is_hero != new.is_hero:
        yield "a hero" if new.is_hero else "a henchman again"
    if old.is_leader != new.is_leader:
        yield "leads the team" if new.is_leader else "no longer leads"
    figures = [
        ("XP", old.xp, new.xp),
        *((stat, old.profile[stat], now) for stat, now in new.profile.items()),
        ("matches to miss", old.matches_to_miss, new.matches_to_miss),
    ]
    yield from (f"{label} {was} → {now}" for label, was, now in figures if was != now)
    yield from _gains_and_losses(_belongings(before), _belongings(after))
    if old.advances_due != new.advances_due and not fate:
        yield f"advances to roll {len(old.advances_due)} → {len(new.advances_due)}"


def _belongings(card: WarriorCard) -> list[str]:
    sheet = card.sheet
    marks = sheet.effects_of(
        EffectKind.CONDITION, EffectKind.SCAR, EffectKind.TRAIT, EffectKind.SKILL_LIST, EffectKind.MAXIMUM
    )
    return [*map(str, card.gear), *sheet.ability_names, *(each.text for each in marks)]


def _gains_and_losses(before: Iterable[str], after: Iterable[str]) -> Iterator[str]:
    old, new = Counter(before), Counter(after)
    for verb, things in (("gains", new - old), ("loses", old - new)):
        if things:
            names = (f"{name} ×{count}" if count > 1 else name for name, count in things.items())
            yield f"{verb} {listed(names)}"
