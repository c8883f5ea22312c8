"""What a match owes one team in gold and XP, worked out from its recorded facts and settled by difference.

The calculators are asked only about facts that have no Earning yet. An Earning's `facts` are stored, so their wording
never changes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.models import (
    Action,
    ActionKind,
    CareerEntry,
    Earning,
    Entrant,
    Fighter,
    LedgerEntry,
    LedgerReason,
    Phase,
    Step,
    TaskKind,
    Warrior,
)
from campaigns.models.base import oldest_first
from campaigns.roster import roster_as_of
from campaigns.rules.career import EffectKind, Fate
from campaigns.rules.experience import ExperienceFacts, best_award_in_group
from campaigns.rules.roster_limits import MOB
from campaigns.rules.words import signed
from campaigns.services import ledger
from campaigns.services.ledger import AmountDue
from wagers.winnings import MatchWinnings, match_winnings

# The tag of a fighter who gains XP at all.
LEARNS = "learns"
Holder = tuple[int | None, int | None]  # a lone warrior's id, or a group's


class FighterResult(NamedTuple):
    """What the result says of one fighter."""

    fighter: Fighter
    survived: bool
    dealt: list[tuple[Fighter, int]]
    felled: list[Fighter]

    @property
    def facts_text(self) -> str:
        dealt = [f"dealt {victim.slug} {wounds}" for victim, wounds in self.dealt]
        felled = [f"felled {each.slug}" for each in self.felled]
        survived = ["survived"] if self.survived else []
        return " ".join([self.fighter.slug, *survived, *dealt, *felled])


def _winnings(entrant: Entrant, earned: Iterable[Earning]) -> Earning | None:
    match, die = entrant.match, entrant.winnings_die
    if not die:
        return None
    facts = f"winnings {die} won" if entrant.won else f"winnings {die}"
    if known := next((each for each in earned if (each.entrant_id, each.facts) == (entrant.pk, facts)), None):
        return known
    assert match.scenario
    winnings = match_winnings(match.core_rules.figures, match.scenario, die=die, won=entrant.won)
    return Earning(entrant=entrant, facts=facts, amount=winnings.gold, reasons=winnings.arithmetic)


def winnings_of(entrant: Entrant, earned: Iterable[Earning]) -> MatchWinnings | None:
    """The team's winnings, or None until it has rolled. A stored Earning in `earned` is used if one still fits."""
    earning = _winnings(entrant, earned)
    return MatchWinnings(earning.amount, earning.reasons) if earning else None


def winnings_due(entrant: Entrant, earned: Iterable[Earning]) -> list[AmountDue]:
    match = entrant.match
    is_paid = match.phase == Phase.SETTLED and entrant.earns_winnings and not match.is_exhibition
    if not (is_paid and (earning := _winnings(entrant, earned))):
        return []
    return [AmountDue(entrant.team_id, LedgerReason.WINNINGS, earning.amount, f"Match winnings: {earning.reasons}")]


def winnings_ledger_entries(entrant: Entrant) -> QuerySet[LedgerEntry]:
    return entrant.match.ledger.filter(team=entrant.team_id, reason=LedgerReason.WINNINGS)


def settle_winnings(action: Action, entrant: Entrant) -> Earning | None:
    """Returns the team's winnings, once it has rolled for them."""
    if (earning := _winnings(entrant, entrant.earnings.all())) and not earning.pk:
        earning.save()
    ledger.post_difference(
        action, entrant.match, winnings_due(entrant, filter(None, [earning])), winnings_ledger_entries(entrant)
    )
    return earning


def career_entries_from_match(entrant: Entrant) -> QuerySet[CareerEntry]:
    """Everything that this match did to this team."""
    return CareerEntry.objects.in_force().filter(team=entrant.team_id, match=entrant.match_id)


def experience_due_by_holder(entrant: Entrant) -> dict[Holder, Earning]:
    """The XP due to each warrior or group. None is due until the injuries have shown who lived to earn it."""
    match = entrant.match
    if match.phase != Phase.SETTLED or entrant.step in (Step.WINNINGS, Step.INJURIES):
        return {}
    fighters = {each.pk: each for each in oldest_first(match.fighters.all())}
    blows = list(match.blows.order_by("victim"))
    deaths = career_entries_from_match(entrant).filter(kind=EffectKind.GONE, slug__in=(Fate.DEAD, Fate.RETIRED))
    lost = set(deaths.values_list("warrior", flat=True))
    top = max(each.rating or 0 for each in match.entrants.all())

    worthless = _worth_no_xp(fighters.values())
    blows = [blow for blow in blows if blow.victim_id not in worthless]

    def result_of(fighter: Fighter) -> FighterResult:
        return FighterResult(
            fighter,
            survived=fighter.warrior_id not in lost and not fighter.owes_injury,
            dealt=[(fighters[blow.victim_id], blow.wounds) for blow in blows if blow.striker_id == fighter.pk],
            felled=[each for each in fighters.values() if each.out_by_id == fighter.pk and each.pk not in worthless],
        )

    def facts_of(result: FighterResult) -> ExperienceFacts:
        fighter, survived, dealt, felled = result
        return ExperienceFacts(
            hero=fighter.is_hero,
            leader="leader" in fighter.tags,
            won=entrant.won,
            survived=survived,
            opponents_wounded=sum(not victim.monster for victim, _ in dealt),
            wounds_dealt=sum(wounds for victim, wounds in dealt if not victim.monster),
            taken_out=sum(not each.monster for each in felled)
            + sum(count for victim, count in dealt if victim.is_gang),
            monster_wounds=sum(wounds for victim, wounds in dealt if victim.monster),
            monsters_slain=sum(bool(each.monster) for each in felled),
            behind=top - (entrant.rating or 0),
            in_the_street=match.is_street,
        )

    earned = {each.facts: each for each in entrant.earnings.all()}

    def earning(members: list[FighterResult]) -> Earning:
        facts = "; ".join(["xp won" if entrant.won else "xp", *(each.facts_text for each in members)])
        if facts in earned:
            return earned[facts]
        award = best_award_in_group(match.core_rules, map(facts_of, members))
        return Earning(entrant=entrant, facts=facts, amount=award.xp, reasons=award.reasons)

    results: dict[Holder, list[FighterResult]] = defaultdict(list)
    for each in fighters.values():
        if each.entrant_id == entrant.pk and each.competed and LEARNS in each.tags:
            results[(None, each.group_id) if each.group_id else (each.warrior_id, None)].append(result_of(each))
    return {holder: earning(members) for holder, members in results.items()}


def _worth_no_xp(fighters: Iterable[Fighter]) -> set[int]:
    """A mob is one opponent, and only once it is all down. Its last member stands for it."""
    mobs = [each for each in fighters if MOB in each.tags and each.competed]
    standing = {each.group_id for each in mobs if not each.out}
    last = {each.group_id: each.pk for each in mobs if each.group_id not in standing}
    return {each.pk for each in mobs}.difference(last.values())


def outstanding_xp_entries(entrant: Entrant, dues: Mapping[Holder, Earning]) -> list[CareerEntry]:
    """The entries, as yet unsaved, that would bring each warrior's XP from this match to what he earned."""
    rest = Counter({holder: due.amount for holder, due in dues.items()})
    paid: Counter[Holder] = Counter()
    for entry in career_entries_from_match(entrant).filter(kind=EffectKind.MATCH_XP):
        paid[entry.warrior_id, entry.group_id] += entry.amount
    rest.subtract(paid)

    def why(holder: Holder) -> str:
        due = dues.get(holder, Earning(amount=0))
        return f"corrected to {due.amount}{due.reasons and f' ({due.reasons})'}" if paid[holder] else due.reasons

    return [
        CareerEntry(
            team_id=entrant.team_id,
            for_show=entrant.match.is_exhibition,
            warrior_id=holder[0],
            group_id=holder[1],
            match=entrant.match,
            kind=EffectKind.MATCH_XP,
            amount=xp,
            text=f"{signed(xp)} XP: {why(holder)}",
        )
        for holder, xp in rest.items()
        if xp
    ]


def settle_experience(action: Action, entrant: Entrant) -> None:
    dues = experience_due_by_holder(entrant)
    Earning.objects.bulk_create(each for each in dues.values() if not each.pk)
    entries = outstanding_xp_entries(entrant, dues)
    for entry in entries:
        entry.action = action
    CareerEntry.objects.bulk_create(entries + _entries_for_promoted(action, entrant, entries))
    recompute_new_rating(entrant)


def recompute_new_rating(entrant: Entrant) -> None:
    """Recomputes a finished team's new rating as it would have been, were the match as it now stands."""
    match = entrant.match
    if entrant.new_rating is None:
        return
    if finished_in := match.actions.filter(team=entrant.team_id, verb=ActionKind.FINISH).first():
        entrant.new_rating = roster_as_of(entrant.team, match.rulebook, finished_in.pk, amended=match).rating
        entrant.save(update_fields=["new_rating"])


def _entries_for_promoted(action: Action, entrant: Entrant, entries: list[CareerEntry]) -> list[CareerEntry]:
    """Copies a change in a group's XP to each henchman since promoted, who took that XP with him."""
    changes = {entry.group_id: entry for entry in entries if entry.group_id and not entry.for_show}
    heroes = Warrior.objects.filter(former_group__in=changes, promoted_in__gt=entrant.match.ended_in_id or 0)
    return [
        CareerEntry(
            team_id=hero.team_id,
            warrior=hero,
            action=action,
            match=entrant.match,
            kind=EffectKind.BONUS_XP,
            task=TaskKind.AS_A_HENCHMAN,
            amount=changes[hero.former_group_id or 0].amount,
            text=f"As a henchman, {changes[hero.former_group_id or 0].text}",
        )
        for hero in heroes
    ]
