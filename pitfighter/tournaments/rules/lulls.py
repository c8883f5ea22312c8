"""The five things that a fighter can do in a lull."""

from collections.abc import Mapping

from campaigns.rules.dice import Choice, Option
from campaigns.rules.words import signed
from pitfighter.tournaments.rules.attacks import PASS, choose_and_attack
from pitfighter.tournaments.rules.bout_state import BoutFighter, BoutState
from pitfighter.tournaments.rules.characters import Check
from pitfighter.tournaments.rules.rolls import (
    BonusRoll,
    BoutScript,
    QuestionsBySide,
    ask_choice,
    ask_die,
    roll_together,
)

CROWD, CIRCLE, RALLY, RUSH, SIZE_UP = "crowd", "circle", "rally", "rush", "size-up"
ACTIONS = {CROWD: "Call to the crowd", CIRCLE: "Circle", RALLY: "Rally", RUSH: "Rush", SIZE_UP: "Size up"}
CHECKS: dict[str, Check] = {CROWD: "charisma", CIRCLE: "acrobatics", SIZE_UP: "insight"}
CHOICE = "lull"


def why_barred(fighter: BoutFighter, action: str) -> str:
    if action == RALLY and not fighter.unspent_hit_dice:
        return f"{fighter} has no hit die left to Rally with."
    return f"{fighter} is grappled, and cannot Circle." if action == CIRCLE and fighter.grappled else ""


def barred_actions(fighter: BoutFighter) -> list[str]:
    return [action for action in ACTIONS if why_barred(fighter, action)]


def lull_questions(state: BoutState) -> QuestionsBySide:
    return {fighter.side: _menu(state, fighter) for fighter in state.fighters} if state.is_lull else {}


def _menu(state: BoutState, fighter: BoutFighter) -> Choice:
    gains = {
        CROWD: f"d{state.constants.temporary_hp_die} temporary HP",
        CIRCLE: "advantage on your next strike, or disadvantage on theirs",
        RALLY: "Spend a hit die to heal its roll + Con",
        RUSH: "Attack anyway. Their check has disadvantage",
        SIZE_UP: f"a d{state.constants.size_up_die} to add to or take from any roll",
    }

    def note(action: str) -> str:
        if check := CHECKS.get(action):
            bonus = signed(fighter.build.check_bonus(check))
            return f"{check.title()} {bonus} against DC {state.lull_check_dc(fighter, action)}, for {gains[action]}"
        return gains[action]

    options = [Option(action, name, why_barred(fighter, action) or note(action)) for action, name in ACTIONS.items()]
    return Choice(CHOICE, "A lull: pick what to do, in secret", [*options, Option(PASS, "Pass")])


class Lull:
    def __init__(self, state: BoutState, choices: Mapping[int, str]) -> None:
        self.state, self.choices = state, choices
        # With both circling, the first to succeed must wait and see whether the other does too.
        self.circled: list[BoutFighter] = []
        self.still_to_circle = [side for side, choice in choices.items() if choice == CIRCLE]
        state.say(" ".join(f"{each}: {ACTIONS.get(choices[each.side], 'Pass')}." for each in state.fighters))

    def take_turn(self, fighter: BoutFighter) -> BoutScript[None]:
        state, action = self.state, self.choices[fighter.side]
        if reason := why_barred(fighter, action):
            state.say(reason)
        elif action == RUSH:
            yield from choose_and_attack(state, fighter, rushing=True)
        elif action == RALLY:
            yield from self._rally(fighter)
        elif action in CHECKS and (yield from self._check(fighter, action)):
            if action == CROWD:
                yield from gain_temporary_hp(state, fighter, "The crowd roars")
            elif action == SIZE_UP:
                fighter.d4s += 1
            else:
                self.circled.append(fighter)
        if action == CIRCLE:
            self.still_to_circle.remove(fighter.side)
            if not self.still_to_circle:
                yield from self._finish_circling()

    def _check(self, fighter: BoutFighter, action: str) -> BoutScript[bool]:
        rushed, dc = self.choices[1 - fighter.side] == RUSH, self.state.lull_check_dc(fighter, action)
        bonus = fighter.build.check_bonus(CHECKS[action])
        check = BonusRoll(fighter, action, ACTIONS[action], bonus, lambda: (False, rushed))
        yield from roll_together(self.state, check)
        self.state.say(f"{fighter} {'makes' if check.total >= dc else 'misses'} DC {dc}.")
        return check.total >= dc

    def _rally(self, fighter: BoutFighter) -> BoutScript[None]:
        sizes = [Option(str(sides), f"A d{sides}") for sides in dict.fromkeys(fighter.unspent_hit_dice)]
        sides = int((yield from ask_choice(fighter.side, "hit-die", "Which hit die?", sizes)))
        face = yield from ask_die(fighter, "rally", "Rally", sides)
        fighter.spent.append(sides)
        fighter.hp = fighter.build.hp_after_hit_die(fighter.hp, face)
        self.state.say_about(fighter, f"{fighter} rallies with a {face}", f", and has {fighter.hp} HP", [face])

    def _finish_circling(self) -> BoutScript[None]:
        if len(self.circled) == 2:
            self.state.say("They circle each other, and neither gains.")
        elif self.circled:
            (fighter,) = self.circled
            foe = self.state.foe_of(fighter)
            options = [Option("mine", "Advantage on my next strike"), Option("theirs", "Disadvantage on theirs")]
            if (yield from ask_choice(fighter.side, "edge", "You have the better ground", options)) == "mine":
                fighter.advantage = True
                self.state.say(f"{fighter} has advantage on the next strike.")
            else:
                foe.disadvantage = True
                self.state.say(f"{foe} has disadvantage on the next strike.")


def gain_temporary_hp(state: BoutState, fighter: BoutFighter, why: str) -> BoutScript[None]:
    face = yield from ask_die(fighter, "temporary-hp", f"{why}: temporary HP", state.constants.temporary_hp_die)
    fighter.temporary_hp = max(fighter.temporary_hp, face)
    state.say(f"{why}. {fighter} rolls {face}, and has {fighter.temporary_hp} temporary HP.", faces=[face])
