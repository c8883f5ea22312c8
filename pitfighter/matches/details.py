"""A match as its pages show it. Each part is read only if a template asks for it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Self

from campaigns.models import (
    Action,
    AppFight,
    Blow,
    Campaign,
    CareerEntry,
    Earning,
    Entrant,
    Fighter,
    Match,
    Member,
    Phase,
    Role,
)
from campaigns.models.base import oldest_first
from campaigns.models.match import BEFORE_A_RESULT
from campaigns.rules.career import EffectKind, Fate
from campaigns.rules.nurgles_rot import ROT
from campaigns.rules.words import counted, gc, listed
from pitfighter.matches.arena_plan import arena_plan_context
from pitfighter.matches.casualty_lines import casualty_sentence_and_injuries, injury_entries_of
from pitfighter.matches.form_guide import FormGuide
from pitfighter.matches.procedures.pre_match import PreMatchSequence
from pitfighter.matches.result_words import result_headline, who_beat_whom
from pitfighter.matches.ringside.fight_log import FightLog
from pitfighter.matches.services import phases, settlement
from pitfighter.tipster.match_tips import stored_tip
from wagers.book import Book
from wagers.models import Wager, price_on
from wagers.payouts import Price
from wagers.tips import TeamTip, Tip
from wagers.winnings import MatchWinnings

FOR_SHOW = "It was all for show: no gold, XP or injury from it counts."


@dataclass(frozen=True)
class EntrantDetails:
    """One team's part in the match, as its pages show it."""

    details: "MatchDetails"
    entrant: Entrant

    @property
    def price(self) -> Price:
        return price_on(self.entrant, self.details.match)

    @property
    def tip(self) -> TeamTip | None:
        return self.details.tip.for_team(self.entrant.team.slug, self.price) if self.details.tip else None

    @property
    def recent_form(self) -> list[str]:
        return self.details.form_guide.recent_form(self.entrant.team_id)

    @property
    def wagers(self) -> list[Wager]:
        return [wager for wager in self.details.book.wagers if wager.backs_id == self.entrant.pk]

    @property
    def compulsory_wager_status(self) -> str:
        return self.details.book.compulsory_wager_status(self.entrant)

    @property
    def picked_fighters(self) -> list[Fighter]:
        return self._with_role(Role.PICKED)

    @property
    def benched_fighters(self) -> list[Fighter]:
        return [each for each in self._with_role(Role.BENCHED) if each not in self.dead_of_the_rot]

    @property
    def dead_of_the_rot(self) -> list[Fighter]:
        sick = [each for each in self._with_role(Role.BENCHED) if ROT in each.tags]
        dead = {each.warrior_id for each in self.career_entries if each.slug == Fate.DEAD} if sick else ()
        return [each for each in sick if each.warrior_id in dead]

    @property
    def winnings(self) -> MatchWinnings | None:
        return settlement.winnings_of(self.entrant, self.details.earnings)

    @property
    def owes_injury(self) -> bool:
        owed = (each for each in self.details.fighters if each.entrant_id == self.entrant.pk and each.owes_injury)
        is_settled = self.details.match.phase == Phase.SETTLED
        return is_settled and any(each.warrior and not each.warrior.fate for each in owed)

    @property
    def fighters_who_stayed_outside(self) -> list[Fighter]:
        return [fighter for fighter in self.picked_fighters if fighter.stayed_outside]

    @property
    def career_entries(self) -> list[CareerEntry]:
        return [entry for entry in self.details.career_entries if entry.team_id == self.entrant.team_id]

    @property
    def experience_entries(self) -> list[CareerEntry]:
        return [entry for entry in self.career_entries if entry.kind == EffectKind.MATCH_XP]

    @property
    def other_career_entries(self) -> list[CareerEntry]:
        """The career entries that are neither experience nor told with the casualties."""
        told = {entry for entries in self.details.injuries_by_fighter.values() for entry in entries}
        return [entry for entry in self.career_entries if entry.kind != EffectKind.MATCH_XP and entry not in told]

    def _with_role(self, role: Role) -> list[Fighter]:
        return [each for each in self.details.fighters if each.entrant_id == self.entrant.pk and each.role == role]


class MatchDetails:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.book = Book(match)

    @classmethod
    def load(cls, campaign: Campaign, slug: str) -> Self:
        """Loads a match for the cache: with what every visitor's page needs, and without its campaign."""
        details = cls(Match.objects.get(campaign=campaign, slug=slug))
        # Reading these cached properties loads them, so that they are stored with the object.
        _ = details.book.entrants
        if details.match.is_in_progress:
            _ = details.latest_log_sentence, details.match.phase == Phase.BOOK and details.book.bettor_ids
        return details

    def may_run_match(self, member: Member) -> bool:
        """Whether they may move the match on: an owner with a team in it, or an organiser."""
        return not phases.why_not_run_match(member, self.book.entrants)

    @cached_property
    def tip(self) -> Tip | None:
        return stored_tip(self.match, self.book.entrants) if self.match.core_rules.house.tipster else None

    @property
    def tip_is_coming(self) -> bool:
        return bool(self.match.tip_asked_in_id) and self.match.phase in BEFORE_A_RESULT

    @cached_property
    def pre_match_sequence(self) -> PreMatchSequence:
        return PreMatchSequence(self.match, self.book.entrants)

    @cached_property
    def entrants(self) -> list[EntrantDetails]:
        return [EntrantDetails(self, entrant) for entrant in self.book.entrants]

    @property
    def entrants_with_rosters(self) -> list[EntrantDetails]:
        return [each for each in self.entrants if not each.entrant.team.is_gang]

    @property
    def fighters(self) -> list[Fighter]:
        return self.pre_match_sequence.fighters

    @cached_property
    def fight_log(self) -> FightLog:
        return FightLog(self.match, self.book.entrants, self.fighters)

    @cached_property
    def showing_ends_at(self) -> datetime | None:
        """None until the app has fought the match."""
        return AppFight.objects.filter(match=self.match).values_list("ends_at", flat=True).first()

    @property
    def entrants_still_watching(self) -> list[Entrant]:
        return [each for each in self.book.entrants if not (each.wants_result or each.team.owner.is_house)]

    @cached_property
    def unapplied_rules(self) -> list[dict[str, Any]]:
        """Those that the app left out, if it fought the match."""
        fight = AppFight.objects.fought().filter(match=self.match).first()
        return fight.record["not_applied"] if fight else []

    @cached_property
    def blows(self) -> list[Blow]:
        return list(self.match.blows.all())

    @cached_property
    def earnings(self) -> Iterable[Earning]:
        return Earning.objects.filter(entrant__match=self.match)

    @cached_property
    def form_guide(self) -> FormGuide:
        return FormGuide(self.match, [entrant.team for entrant in self.book.entrants])

    @cached_property
    def arena_plan(self) -> dict[str, Any]:
        return arena_plan_context(self.match.arena, self.book.entrants)

    @property
    def winner(self) -> Entrant | None:
        return next((entrant for entrant in self.book.entrants if entrant.won), None)

    @property
    def monsters(self) -> list[tuple[Fighter, Any]]:
        return [(each, self.match.core_rules.monsters[each.monster]) for each in self.fighters if each.monster]

    @cached_property
    def casualty_lines(self) -> list[dict[str, Any]]:
        """Each fighter who was wounded or taken out, and by whom."""
        teams: dict[int | None, Any] = {entrant.pk: entrant.team for entrant in self.book.entrants}
        names = {fighter.pk: fighter.name for fighter in self.fighters}
        blows = defaultdict(list)
        for blow in self.blows:
            blows[blow.victim_id].append(blow)
        lines = []
        for fighter in (each for each in self.fighters if each.out or each.infected or each.broken or blows[each.pk]):
            taken = blows[fighter.pk]
            sentence, injuries = casualty_sentence_and_injuries(
                fighter, taken, names, self.injuries_by_fighter.get(fighter.pk, [])
            )
            unearned = fighter.out_by_id not in {blow.striker_id for blow in taken} and not self.match.is_street
            lines.append(
                {
                    "victim": fighter,
                    "team": teams.get(fighter.entrant_id),
                    "sentence": sentence,
                    "injuries": injuries,
                    # Whoever took him out without wounding him, and so gets no XP for a wound.
                    "finished_by": names[fighter.out_by_id] if fighter.out_by_id and unearned else "",
                }
            )
        return lines

    @cached_property
    def injuries_by_fighter(self) -> dict[int, list[CareerEntry]]:
        """By fighter id."""
        fallen = [each for each in self.fighters if each.out and self.match.phase == Phase.SETTLED]
        return {each.pk: injury_entries_of(each, self.career_entries) for each in fallen}

    @cached_property
    def career_entries(self) -> list[CareerEntry]:
        entries = CareerEntry.objects.in_force().filter(match=self.match).exclude(text="")
        return oldest_first(entries.select_related("warrior", "group", "team").defer("warrior__hired_as"))

    @cached_property
    def _organiser_actions(self) -> list[Action]:
        return oldest_first(self.match.actions.filter(as_organiser=True).select_related("actor", "correction"))

    @property
    def corrections(self) -> list[Action]:
        return [action for action in self._organiser_actions if hasattr(action, "correction")]

    @property
    def conflicts_of_interest(self) -> list[Action]:
        """What organisers who had a team or a wager in this match did that a player could not have."""
        interested = {*(each.player_id for each in self.book.entrants), *(each.bettor_id for each in self.book.wagers)}
        actions = (each for each in self._organiser_actions if each.actor_id in interested)
        return sorted(actions, key=lambda each: each.actor_id)

    @property
    def disputing_entrants(self) -> list[Entrant]:
        """Those whose dispute was still open when an organiser ruled."""
        stood = self.match.phase in (Phase.SETTLED, Phase.VOID)
        return [entrant for entrant in self.book.entrants if entrant.dispute and stood]

    @property
    def unfinished_entrants(self) -> list[Entrant]:
        return phases.unfinished_entrants(self.book.entrants)

    @property
    def entrants_offering_to_abandon(self) -> list[Entrant]:
        return [entrant for entrant in self.book.entrants if entrant.would_abandon]

    @cached_property
    def latest_log_sentence(self) -> str:
        """The latest thing to happen, for a screen reader to announce."""
        return self.match.actions.values_list("sentence", flat=True).last() or ""

    @property
    def headline(self) -> str:
        if self.match.phase != Phase.SETTLED:
            return self.match.get_phase_display()
        return result_headline(self.match, self.winner)

    @property
    def opening_sentence(self) -> str:
        return f"{self._result} {FOR_SHOW}" if self.match.is_exhibition else self._result

    @property
    def _result(self) -> str:
        where = f" at {venue}" if (venue := self.match.layout.get("name")) else ""
        return f"{who_beat_whom(self.book.entrants)}{where}."

    @property
    def summary(self) -> str:
        """For where the casualties and the book are not listed beside it."""
        sentences = [self._result]
        gangs = {fighter.pk for fighter in self.fighters if fighter.is_gang}
        fallen = sum(fighter.out for fighter in self.fighters if not fighter.monster)
        if fallen := fallen + sum(blow.wounds for blow in self.blows if blow.victim_id in gangs):
            sentences.append(f"{counted(fallen, 'fighter was', 'fighters were')} carried off.")
        if self.match.is_exhibition:
            return " ".join([*sentences, FOR_SHOW])
        if dead := [str(entry.warrior) for entry in self.career_entries if entry.slug == Fate.DEAD]:
            sentences.append(f"{listed(dead)} never got up again.")
        if best := max((w for w in self.book.wagers if w.state == "won"), key=lambda w: w.profit, default=None):
            sentences.append(f"{best.bettor} turned {gc(best.stake)} into {gc(best.pays)}.")
        return " ".join(sentences)

    @property
    def progress_steps(self) -> list[tuple[str, str]]:
        if self.match.is_street:
            now = {Phase.ARENA: 0, Phase.WOUNDS: 1, Phase.RESULT: 3}.get(Phase(self.match.phase), 2)
            return steps_with_status(["Accept", "Old wounds", "Battle", "Result"], now)
        if self.match.by_app:
            now = {Phase.ARENA: 0, Phase.BOOK: 1}.get(Phase(self.match.phase), 2)
            return steps_with_status(["Accept", "Wagers", "Fight", "Result"], now)
        reached = {Phase.ARENA: int(all(each.gate for each in self.book.entrants)), Phase.BOOK: 2, Phase.WOUNDS: 3}
        now = (reached | {Phase.SCENARIO: 4, Phase.LINE_UPS: 4}).get(Phase(self.match.phase), 5)
        return steps_with_status(["Arena", "Odds", "Wagers", "Old wounds", "Scenario"], now)


def steps_with_status(names: list[str], now: int) -> list[tuple[str, str]]:
    return [(name, "done" if place < now else "now" if place == now else "later") for place, name in enumerate(names)]
