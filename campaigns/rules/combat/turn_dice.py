"""The dice that fall due by themselves: as a turn begins, when a fighter falls, and as the turn ends."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from campaigns.rules.combat.combatant import IN_COMBAT, Combatant
from campaigns.rules.combat.pending_events import PendingEvents
from campaigns.rules.combat.psychology.figures import PSYCHOLOGY
from campaigns.rules.combat.psychology.leadership import LeadershipTest, take_test
from campaigns.rules.combat.rolls import NEVER, parse_dice, roll_at_least, roll_die, roll_number_suffix, titled_script
from campaigns.rules.combat.scatter import roll_for_direction
from campaigns.rules.combat.score_breakdown import RefereeRuling
from campaigns.rules.combat.triggers.triggered_rules import TriggeredRules, play_triggered, rules_set_off
from campaigns.rules.combat.vocabulary.fighter_rules import FighterRule, one_for_each_slug
from campaigns.rules.dice import D6, Script, roll_at_most, roll_on_chart
from campaigns.rules.fight_events import EventKind, FightEvent, Nerves, Stance
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import counted, listed

FALLEN, START, END = "fallen", "turn-start", "turn-end"
MOMENTS = {FALLEN: "Not out yet", START: "As the turn begins", END: "As the turn ends"}
# Ticked beside the rules' slugs.
CORNERED = "cornered"
IS_IN_COMBAT = {IN_COMBAT: "In close combat"}
WANDERS, STANDS = "wanders straight ahead at half rate", "stands still"
ANIMOSITY_WORDS = {
    Nerves.BRAWLING: "turns on the nearest team-mate who is no hero, or else squabbles",
    Nerves.SQUABBLING: "squabbles, and loses the turn",
    Nerves.RUSHING: "rushes the nearest foe, and charges if he can",
}


@dataclass(frozen=True)
class DueRoll:
    # One with no name is not listed, and is rolled only if he has another that is.
    name: str
    # It is given the fighter as he is by then.
    play: Callable[[Combatant, PendingEvents], Script[None]]
    # What only the players can know and would change it, by the word to tick.
    questions: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class FighterDueRolls:
    who: Combatant
    rolls: Sequence[DueRoll]

    @property
    def reasons(self) -> str:
        return listed(dict.fromkeys(each.name for each in self.rolls if each.name))

    @property
    def questions(self) -> dict[str, str]:
        return {word: question for each in self.rolls for word, question in each.questions.items()}


@dataclass(frozen=True)
class TurnDice:
    moment: str
    # Whose turn it is.
    side: str
    fighters: Sequence[Combatant]

    @property
    def title(self) -> str:
        return MOMENTS[self.moment]

    @cached_property
    def due(self) -> list[FighterDueRolls]:
        found = (FighterDueRolls(each, list(self._rolls_of(each))) for each in self.fighters)
        return [each for each in found if each.reasons]

    def _rolls_of(self, who: Combatant) -> Iterator[DueRoll]:
        is_his_turn = who.state.side == self.side
        if self.moment == FALLEN:
            yield from _when_he_falls(who)
        elif who.state.is_in_play and self.moment == END:
            yield from _as_the_turn_ends(who, is_his_turn=is_his_turn)
        elif who.state.is_in_play and self.side and not who.has_done_this_turn(START):
            if stats := who.rolled_stats:
                yield DueRoll(f"{listed(stats)} for this turn", _roll_stats)
            if is_his_turn:
                yield from _as_his_turn_begins(who)

    def play(self) -> Script[list[FightEvent]]:
        events = []
        for each in self.due:
            pending = PendingEvents([each.who])
            for due in each.rolls:
                if (who := pending.updated(each.who)).state.is_in_play or self.moment == FALLEN:
                    yield from due.play(who, pending)
            events += pending.events
            if self.moment == START:
                events.append(each.who.done_this_turn_event(START))
        is_eventful = any(event.words or event.kind == EventKind.HEALS for event in events)
        return events if is_eventful else [*events, FightEvent(EventKind.REMARK, words=f"{self.title}, all is well.")]

    def ruling(self) -> RefereeRuling:
        if not self.due:
            raise Refusal("Those dice have been rolled already.")
        return RefereeRuling(self.title, self.play)


def rolls_before_psychology(who: Combatant) -> Iterator[DueRoll]:
    """Those that begin his turn wherever he stands."""
    if who.state.tests_to_fight_on:
        yield DueRoll("Fighting on", _test_to_fight_on)
    for held in one_for_each_slug(each for each in who.combat_rules if each.rule.ends_on and not _puts_it_on(each)):
        yield DueRoll(held.name, partial(_shake_off, held))
    yield from _triggered(who, START)


def _as_his_turn_begins(who: Combatant) -> Iterator[DueRoll]:
    rules, state = who.rules_without_foe(), who.state
    yield from rolls_before_psychology(who)
    if state.stance != Stance.STANDING:
        return
    if Nerves.FLEEING in state.nerves and not who.has_done_this_turn("test:rally"):
        test = LeadershipTest.of("rally", who)
        cornered = {CORNERED: "The nearest model is a foe on its feet"}
        yield DueRoll("Rally", _rally, cornered | test.near_leader_question | test.questions)
    if rules.any("has", "stupidity") and (test := LeadershipTest.of("stupidity", who.with_ticks(()))).is_owed:
        yield DueRoll("Stupidity", _stupidity, IS_IN_COMBAT | test.near_leader_question | test.questions)
    elif any("stupidity" in each.rule.has for each in who.triggered_rules(START)):
        # Whether he must test is not known until that rule is rolled.
        yield DueRoll("", _stupidity, IS_IN_COMBAT | LeadershipTest.of("stupidity", who).near_leader_question)
    if wandering := rules.giving("has", "wanders"):
        yield DueRoll(wandering[0].name, _wander, IS_IN_COMBAT)
    if rules.any("has", "animosity") and not _is_kept_in_line(who.with_ticks(())):
        excuses = {each.slug: each.question for each in who.tickable_rules if "animosity" in each.rule.immune}
        yield DueRoll("Animosity", _animosity, IS_IN_COMBAT | excuses)


def _is_kept_in_line(who: Combatant) -> bool:
    return who.rules_without_foe().any("immune", "animosity")


def _roll_stats(who: Combatant, pending: PendingEvents) -> Script[None]:
    slug, figures = who.state.slug, {}
    for stat, written in who.rolled_stats.items():
        die, bonus = parse_dice(written)
        face = yield from roll_die(f"stat:{stat}@{slug}", f"{who.name}'s {stat}: {written}", str, die.sides)
        figures[stat] = face + bonus
    pending.add(FightEvent(EventKind.ROLLS, slug, f"{stat}:{figure}") for stat, figure in figures.items())
    pending.remark(f"{who.name} has {listed(f'{stat}{figure}' for stat, figure in figures.items())} for this turn.")


def _puts_it_on(held: FighterRule) -> bool:
    """Whether this is the rule that gives another the effect, and not the effect itself."""
    return bool(held.on and held.rule.lasts)


def _as_the_turn_ends(who: Combatant, *, is_his_turn: bool) -> Iterator[DueRoll]:
    if is_his_turn:
        yield from _triggered(who, END)
    if who.state.fresh_wounds and who.rules_without_foe().save("regrowth") < NEVER:
        yield DueRoll(f"Regrowth, for {counted(who.state.fresh_wounds, 'wound')}", _regrow)


def _when_he_falls(who: Combatant) -> Iterator[DueRoll]:
    state = who.state
    is_new = state.fell_this_turn and not (state.tests_to_fight_on or who.has_done_this_turn(FALLEN))
    if is_new and state.stance == Stance.OUT and (rules := who.rules_without_foe().giving("has", "fights-on")):
        yield DueRoll(rules[0].name, _test_to_fight_on)


def _triggered(who: Combatant, on: str) -> Iterator[DueRoll]:
    def play(slug: str, now: Combatant, pending: PendingEvents) -> Script[None]:
        return play_triggered([each for each in rules_set_off(now, on) if each.rules[0].slug == slug], pending)

    # A rule is due whatever the answers to its own questions are.
    due = rules_set_off(who.with_ticks(who.ticked - {IN_COMBAT}), on)
    return (DueRoll(each.name, partial(play, each.rules[0].slug), _questions_about(each)) for each in due)


def _questions_about(triggered: TriggeredRules) -> dict[str, str]:
    rules, questions = [each.rule for each in triggered.rules], dict[str, str]()
    if any("engaged" in rule.unless for rule in rules):
        questions |= IS_IN_COMBAT
    if any("Ld" in (rule.test, rule.passing) for rule in rules):
        test = LeadershipTest.of("other", triggered.owner)
        questions |= test.near_leader_question | test.questions
    return questions


def _shake_off(held: FighterRule, who: Combatant, pending: PendingEvents) -> Script[None]:
    name, prompt = f"shake-off:{held.slug}@{who.state.slug}", f"{who.name} ({held.name}), to be rid of it"
    if (yield from roll_at_least(name, prompt, held.rule.ends_on or NEVER, "It is over", "It goes on")):
        key = held.key if held.key in who.state.effects else held.key.partition("#")[0]
        pending.end_effect(key, who, f"{who.name} is rid of it ({held.name}).")
    else:
        pending.remark(f"{who.name} is not rid of it ({held.name}).")


def _test_to_fight_on(who: Combatant, pending: PendingEvents) -> Script[None]:
    slug, most = who.state.slug, who.stat("T") - who.state.tests_to_fight_on
    prompt = f"{who.name}, to fight on: {max(0, most)} or less"
    face = yield from roll_die(f"fight-on@{slug}", prompt, lambda face: "He fights on" if face <= most else "He drops")
    if face <= most:
        pending.add([FightEvent(EventKind.FIGHTS_ON, slug, words=f"{who.name} fights on by force of will.")])
    elif who.state.stance == Stance.OUT:
        pending.remark(f"{who.name} stays down.")
        pending.add([who.done_this_turn_event(FALLEN)])
    else:
        pending.remark(f"{who.name}'s will gives out.")
        pending.add([FightEvent(EventKind.BLOW, slug, stance=Stance.OUT, wounds=0)])


def _rally(who: Combatant, pending: PendingEvents) -> Script[None]:
    if CORNERED in who.ticked:
        pending.remark(f"{who.name} cannot rally so near a foe, and flees another 2D6″.")
    else:
        yield from take_test(LeadershipTest.of("rally", who), pending)


def _stupidity(who: Combatant, pending: PendingEvents) -> Script[None]:
    if not who.rules_without_foe().any("has", "stupidity") or who.state.stance != Stance.STANDING:
        return
    if not (yield from take_test(LeadershipTest.of("stupidity", who), pending)) and IN_COMBAT not in who.ticked:
        wanders = yield from roll_to_wander(who.state.slug, who.name)
        pending.remark(f"{who.name} {WANDERS if wanders else STANDS}.")


def roll_to_wander(slug: str = "", name: str = "") -> Script[bool]:
    prompt = f"What does {name} do?"
    return roll_at_most(f"wander@{slug}", prompt, PSYCHOLOGY.wanders_on, WANDERS.capitalize(), STANDS.capitalize())


def _wander(who: Combatant, pending: PendingEvents) -> Script[None]:
    if IN_COMBAT not in who.ticked:
        way = yield from roll_for_direction(f"way@{who.state.slug}", f"Which way does {who.name} go?")
        pending.remark(f"{who.name} wanders {who.stat('M')}″ {way}.")


def _animosity(who: Combatant, pending: PendingEvents) -> Script[None]:
    if IN_COMBAT not in who.ticked and who.state.stance == Stance.STANDING and not _is_kept_in_line(who):
        nerves = yield from titled_script(f"{who.name}'s animosity", who.state.slug, roll_for_animosity())
        if nerves:
            words = f"{who.name} {ANIMOSITY_WORDS[nerves]}."
            pending.add([FightEvent(EventKind.FAILS_TEST, who.state.slug, nerves, words)])


def roll_for_animosity() -> Script[Nerves | None]:
    most = PSYCHOLOGY.takes_offence_on
    if not (yield from roll_at_most("animosity", "Does he behave?", most, "He takes offence", "He behaves")):
        return None
    offence = yield from roll_on_chart("offence", "What does he do?", D6, PSYCHOLOGY.offences)
    return offence.leaves


def _regrow(who: Combatant, pending: PendingEvents) -> Script[None]:
    slug, lost, needed = who.state.slug, who.state.fresh_wounds, who.rules_without_foe().save("regrowth")
    closed = 0
    for number in range(1, lost + 1):
        prompt = f"{who.name}, to regrow a wound{roll_number_suffix(number, lost)}"
        closed += yield from roll_at_least(f"regrow@{slug}", prompt, needed, "It closes", "It stays open")
    if closed:
        pending.add([FightEvent(EventKind.HEALS, slug, wounds=closed)])
    pending.add([FightEvent(EventKind.ROLLED_TO_REGROW, slug, words="" if closed else f"{who.name} regrows nothing.")])
