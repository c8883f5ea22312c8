"""Strikes, grapples, shoves and escapes."""

from dataclasses import replace

from campaigns.rules.dice import Choice, Option
from pitfighter.tournaments.rules.bout_state import GM, KNOCKED_OUT, BoutFighter, BoutState
from pitfighter.tournaments.rules.rolls import BonusRoll, BoutScript, ask_all, ask_choice, roll_together

PASS, STRIKE = "pass", "strike"


def choose_and_attack(state: BoutState, fighter: BoutFighter, *, rushing: bool = False) -> BoutScript[None]:
    def menu() -> Choice:
        foe, build = state.foe_of(fighter), fighter.build
        options = [Option(STRIKE, "Strike", f"d20{build.to_hit_bonus:+} to hit, for {build.damage_text}")]
        if not foe.grappled:
            options.append(Option("grapple", "Grapple", "Athletics against their Athletics or Acrobatics"))
        options.append(Option("shove", "Shove", "The same contest, to knock them prone or push them 5 feet"))
        if fighter.grappled:
            options.append(Option("escape", "Escape", "Athletics or Acrobatics against their Athletics"))
        if not rushing:
            options.append(Option(PASS, "Do nothing"))
        return Choice("action", "What do you do?", options)

    choice = (yield from ask_all(lambda: {fighter.side: menu()}))[fighter.side]
    if choice == PASS:
        state.say(f"{fighter} does nothing.")
    else:
        yield from {STRIKE: strike, "grapple": grapple, "shove": shove, "escape": escape}[choice](state, fighter)
    if choice != PASS and fighter.always_twice and not state.winner:
        yield from strike(state, fighter)


def strike(state: BoutState, fighter: BoutFighter) -> BoutScript[None]:
    foe, build = state.foe_of(fighter), fighter.build

    def advantages() -> tuple[bool, bool]:
        return fighter.advantage or foe.prone, fighter.disadvantage or fighter.prone

    to_hit = BonusRoll(fighter, "to-hit", "strike", build.to_hit_bonus, advantages)
    yield from roll_together(state, to_hit)
    fighter.advantage = fighter.disadvantage = False
    critical = to_hit.natural == 20
    against = f", against AC {foe.build.armour_class}"
    if to_hit.natural == 1 or not (critical or to_hit.total >= foe.build.armour_class):
        state.say_about(foe, f"{fighter} misses", against)
        return
    state.say_about(foe, f"{fighter} {'lands a critical hit' if critical else 'hits'}", against)
    dice = replace(build.damage_die, count=2 if critical else 1)
    blow = BonusRoll(fighter, "damage", "damage", build.modifier("str"), damage=dice)
    yield from roll_together(state, blow)
    damage = max(0, blow.total)
    state.deal_damage(foe, damage)
    if fighter.is_npc and foe.is_npc:
        # Show the damage to the GM alone, since here it would give away an NPC's Strength.
        state.say_about(foe, f"{foe} is {'hurt' if damage else 'unhurt'}", f": {damage} damage leaves {foe.hp} HP")
    else:
        state.say_about(foe, f"{foe} takes {damage} damage", f", and has {foe.hp} HP")
    yield from _knock_out(state, foe)


def _knock_out(state: BoutState, fighter: BoutFighter) -> BoutScript[None]:
    stands = Option("stands", "The knockout stands", "Or adjust the roll or the HP, or take back the last step")
    while not fighter.hp:
        state.declare_loser(fighter, KNOCKED_OUT)
        # Nobody is asked anything. The bout goes on from here only if the GM reopens it.
        yield {}
        yield from ask_all(
            lambda: {} if fighter.hp else {GM: Choice("knockout", f"{fighter} is down, at 0 HP", [stands])}
        )


def _contest(state: BoutState, fighter: BoutFighter, what: str, *, escaping: bool = False) -> BoutScript[bool]:
    """Whether he beats the other. A tie changes nothing."""

    def bonus(who: BoutFighter, *, may_use_acrobatics: bool) -> int:
        athletics = who.build.check_bonus("athletics")
        return max(athletics, who.build.check_bonus("acrobatics")) if may_use_acrobatics else athletics

    foe = state.foe_of(fighter)
    his = BonusRoll(fighter, "contest", what, bonus(fighter, may_use_acrobatics=escaping))
    theirs = BonusRoll(foe, "resist", "hold" if escaping else "defence", bonus(foe, may_use_acrobatics=not escaping))
    yield from roll_together(state, his, theirs)
    if his.total <= theirs.total:
        state.say(f"{fighter}'s {what} fails.")
    return his.total > theirs.total


def grapple(state: BoutState, fighter: BoutFighter) -> BoutScript[None]:
    if (yield from _contest(state, fighter, "grapple")):
        state.foe_of(fighter).grappled = True
        state.say(f"{fighter} has {state.foe_of(fighter)} in a hold.")


def escape(state: BoutState, fighter: BoutFighter) -> BoutScript[None]:
    if (yield from _contest(state, fighter, "escape", escaping=True)):
        fighter.grappled = False
        state.say(f"{fighter} breaks free.")
        stand_up(state, fighter)


def shove(state: BoutState, fighter: BoutFighter) -> BoutScript[None]:
    foe = state.foe_of(fighter)
    if not (yield from _contest(state, fighter, "shove")):
        return
    ways = [
        Option("prone", "Knock them prone"),
        Option("push", "Push them 5 feet", "The GM says if that leaves the ring"),
    ]
    if (yield from ask_choice(fighter.side, "shove", "The shove lands", ways)) == "prone":
        foe.prone = True
        state.say(f"{foe} is knocked prone.")
    else:
        fighter.grappled = foe.grappled = False
        state.say(f"{foe} is pushed 5 feet.")
        yield from _ring_out(state, foe, "is shoved out of the ring")
        if not state.winner:
            stand_up(state, fighter)


def stand_up(state: BoutState, fighter: BoutFighter) -> None:
    if fighter.prone and not fighter.grappled:
        fighter.prone = False
        state.say(f"{fighter} gets up.")


def hold_drag_or_release(state: BoutState, fighter: BoutFighter) -> BoutScript[None]:
    """Lets a grappler move his foe. Moving is free, so it comes on top of whatever else he does."""
    foe = state.foe_of(fighter)
    options = [Option("hold", "Keep the hold")]
    if not fighter.grappled:
        options.append(Option("drag", "Drag them towards the edge", "The GM says if that leaves the ring"))
    options.append(Option("release", "Let go"))
    choice = yield from ask_choice(fighter.side, "hold", f"You have hold of {foe}", options)
    if choice == "release":
        foe.grappled = False
        state.say(f"{fighter} lets go.")
    elif choice == "drag":
        state.say(f"{fighter} drags {foe} towards the edge.")
        yield from _ring_out(state, foe, "is dragged out of the ring")


def _ring_out(state: BoutState, fighter: BoutFighter, ending: str) -> BoutScript[None]:
    verdicts = [Option("in", "Still in the ring"), Option("out", "Out of the ring")]
    if (yield from ask_choice(GM, "ring-out", f"Where does that leave {fighter}?", verdicts)) == "out":
        state.declare_loser(fighter, ending)
