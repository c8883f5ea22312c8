"""The tasks of a list's own fates: for the captives whom a team holds, and for people found when exploring."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from campaigns.models import Action, CareerEntry, Outcome, TaskKind, Warrior
from campaigns.roster import Roster, load_rosters
from campaigns.rules.captivity import corpses, special_fates, wording
from campaigns.rules.captivity.captor_team import CaptorTeam
from campaigns.rules.captivity.special_fates import Captive, FateOutcome
from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.dice import Option, Script, choose
from campaigns.rules.exploration.chart import rewards_for
from campaigns.rules.exploration.wording import rewards_in_words
from campaigns.rules.quantities import roll_quantity
from campaigns.rules.schema import CaptiveFate
from campaigns.rules.schema.captivity import HELD
from campaigns.rules.schema.exploration import Location
from pitfighter.matches.procedures.captivity.captor_team import captor_team, confiscated_gear, empty_cage_places
from pitfighter.matches.procedures.dice_sequence import DiceTask
from pitfighter.matches.procedures.recording import record_captive_fate

AS_USUAL = "usual"


def capture_key(captive: Warrior) -> str:
    """For a task's key. He can be captured more than once, so he must be annotated with his count of `captures`."""
    return f"{captive.slug}:{captive.captures}"  # type: ignore[attr-defined]


@dataclass(frozen=True)
class FateOnOffer:
    key: str
    title: str
    fate: CaptiveFate
    # Whom it is for. With a fate that is decided by number, the team's prisoners go too.
    captives: Sequence[Warrior]


@dataclass(frozen=True)
class HeldCaptives:
    roster: Roster
    held: Sequence[Warrior]

    @cached_property
    def as_captor(self) -> CaptorTeam:
        return captor_team(self.roster)

    @cached_property
    def fates_on_offer(self) -> list[FateOnOffer]:
        usable = self.roster.warband.captivity.fates_for(HELD)
        return [
            offer
            for fate in usable
            if special_fates.has_room_for_fate(self.as_captor, fate)
            for offer in self._offers_of(fate)
        ]

    def fate_script(self, offer: FateOnOffer) -> Script[FateOutcome]:
        captives = [self._captives[each] for each in offer.captives]
        if offer.fate.decided_by == "number":
            return special_fates.send_captives_away(self.as_captor, offer.fate, captives, self.roster.prisoner_count)
        (warrior,), (captive,) = offer.captives, captives
        edge = self._captors_edge(warrior) if offer.fate.decided_by == "contest" else 0
        return special_fates.impose_fate(self.as_captor, offer.fate, replace(captive, edge=edge))

    def _offers_of(self, fate: CaptiveFate) -> Iterator[FateOnOffer]:
        suited = [each for each in self.held if self.as_captor.can_impose(fate, each.hired_as.get("race"))]
        suited = [each for each in suited if not fate.waits or self._has_sat_through_a_match(each)]
        if fate.decided_by != "number":
            for each in suited:
                key = TaskKind.CAPTIVE_FATE.key(fate.slug, capture_key(each))
                yield FateOnOffer(key, f"{fate.name}: {each}", fate, [each])
        elif self.as_captor.can_impose(fate) and (suited or self.roster.prisoner_count):
            key = TaskKind.CAPTIVE_FATE.key(fate.slug, self._count_prisoner_entries(), *map(capture_key, suited))
            yield FateOnOffer(key, fate.name, fate, suited)

    def _count_prisoner_entries(self) -> int:
        """Voided entries count too, up to the latest in force, so that no key is used for two lots of prisoners."""
        latest = max((each.pk for each in self.roster.career_entries if each.kind == EffectKind.PRISONERS), default=0)
        return self.roster.team.career.filter(kind=EffectKind.PRISONERS, pk__lte=latest).count() if latest else 0

    @cached_property
    def _captives(self) -> Mapping[Warrior, Captive]:
        teams = list({each.team for each in self.held})
        rosters = load_rosters(teams, self.roster.rules) if teams else {}
        cards = {each: rosters[each.team_id].card(each.pk) for each in self.held}
        return {each: Captive(card.sheet, confiscated_gear(card)) for each, card in cards.items()}

    @cached_property
    def _capture_entries(self) -> Mapping[int | None, CareerEntry]:
        """The latest of each, by warrior."""
        entries = CareerEntry.objects.in_force().filter(warrior__in=self.held, kind=EffectKind.CAPTURED, for_show=False)
        return {entry.warrior_id: entry for entry in entries}

    @cached_property
    def _match_sides(self) -> list[tuple[int, int | None, int, str]]:
        """Each side of each match that the team has played: the match, the action that began it, team and outcome."""
        played = self.roster.team.entries.played()
        sides = "match", "match__rated_in", "match__entrants__team", "match__entrants__outcome"
        return list(played.values_list(*sides))

    def _has_sat_through_a_match(self, captive: Warrior) -> bool:
        captured_in = self._capture_entries[captive.pk].action_id
        return any((begun or 0) > captured_in for _, begun, _, _ in self._match_sides)

    def _captors_edge(self, captive: Warrior) -> int:
        """1 if the team won the match that he was taken in, -1 if his own did, and otherwise 0."""
        taken_in = self._capture_entries[captive.pk].match_id
        winners = {team for match, _, team, end in self._match_sides if match == taken_in and end == Outcome.WON}
        return (self.roster.team.pk in winners) - (captive.team_id in winners)


def eat_team_mate_tasks(roster: Roster, key: str) -> list[DiceTask[Any]]:
    """Eating a team-mate, which is good for nothing unless there is wyrdstone to sell."""
    if not (roster.warband.captivity.eats_team_mates and roster.shard_count):
        return []
    cards = [card for card in roster.uncaptured if not card.sheet.is_leader]
    food = {card.warrior.slug: Captive(card.sheet, confiscated_gear(card)) for card in cards}

    def apply(action: Action, outcome: FateOutcome) -> None:
        record_captive_fate(action, roster, [], outcome)

    return [DiceTask(key, "Eat one of the team", partial(corpses.eat_team_mate, food), apply)] if food else []


def with_capture_option(task: DiceTask[Any], roster: Roster, location: Location) -> DiceTask[Any]:
    """The task of searching a location, with the choice of taking its people captive instead."""
    own = roster.warband.captivity.fates_for(location.slug)
    if not (location.captives and own):
        return task
    people, team = location.captives, captor_team(roster)

    def script() -> Script[Any]:
        places = empty_cage_places(roster)
        usable = [fate for fate in own if team.can_impose(fate) and special_fates.has_room_for_fate(team, fate)]
        usable = [fate for fate in usable if places or fate.results[0].ends != "locked-up"]
        usual = Option(AS_USUAL, "As usual", rewards_in_words(roster.rules, rewards_for(location, roster.warband)))
        options = [Option(fate.slug, fate.name, wording.fate_in_words(roster.warband, fate)) for fate in usable]
        slug = yield from choose("take-captives", f"{location.name}: what do you do?", [usual, *options])
        if slug == AS_USUAL:
            return (yield from task.script())
        count = yield from roll_quantity("captives", "How many are there?", people)
        outcome = yield from special_fates.capture_people_found(
            team, roster.warband.captivity.fates[slug], count, places
        )
        outcome.captor.append(Effect(EffectKind.LOCATION, slug=location.slug, amount=-1))
        return outcome

    def apply(action: Action, outcome: Any) -> None:
        if isinstance(outcome, FateOutcome):
            record_captive_fate(action, roster, [], outcome)
        else:
            task.apply(action, outcome)

    return replace(task, script=script, apply=apply)
