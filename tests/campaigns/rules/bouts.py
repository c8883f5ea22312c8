"""A small fight to cast spells in. A plain man is M4 WS3 BS3 S3 T3 W1 I3 Ld7."""

from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.combat.combatant_builders import warrior_combatant
from campaigns.rules.combat.magic.cast_breakdown import cast_ruling
from campaigns.rules.combat.magic.casting import Cast
from campaigns.rules.fight import FightState
from campaigns.rules.fight_events import EventKind, FightEvent
from campaigns.rules.fight_sides import FighterState, FightSide
from tests.campaigns.rules.combatants import BOOK, PLAIN
from tests.campaigns.rules.scripts import RULES, outcome, sheet

CAST = (6, 6)


class Bout:
    """Mage and Pal against Foe and Other, with Mage's turn begun."""

    def __init__(
        self,
        *spells,
        gear=(),
        skills=(),
        foe=PLAIN,
        foe_gear=(),
        foe_has=(),
        pal=PLAIN,
        wounds=1,
        mage=PLAIN,
        xp=0,
        foe_xp=0,
    ):
        known = [Effect(EffectKind.SPELL, slug=each) for each in spells]
        self.kit = {
            "Mage": (sheet(mage, *known, *(Effect(EffectKind.SKILL, slug=each) for each in skills), xp=xp), gear),
            "Pal": (sheet(pal, W=wounds), ()),
            "Foe": (sheet(foe, *(Effect(kind, slug=slug) for kind, slug in foe_has), xp=foe_xp, W=wounds), foe_gear),
            "Other": (sheet(PLAIN), ()),
        }
        sides = {"us": ("Mage", "Pal"), "them": ("Foe", "Other")}
        self.fight = FightState(
            FightSide(side, side, [self._state(name, side) for name in names]) for side, names in sides.items()
        )
        self.turn("us")

    def _state(self, name, side):
        his = self.kit[name][0]
        return FighterState(name, name, side, his.profile["W"], his.profile["Ld"], his.tags)

    def __getitem__(self, name):
        his, gear = self.kit[name]
        return warrior_combatant(self.fight.fighters[name], his, {s: RULES.items[s] for s in gear}, BOOK)

    def turn(self, *sides):
        for side in sides:
            self.fight.play(FightEvent(EventKind.TURN, side))

    def fell(self, name, stance, wounds=1):
        self.fight.play(FightEvent(EventKind.BLOW, name, stance=stance, wounds=wounds))

    def ruling(self, *picks):
        mage = self["Mage"]
        picked = [[self[name] for name in each.split()] for each in picks]
        return cast_ruling(Cast(mage, mage.spells[0], picked, [self[name] for name in self.kit]))

    def roll(self, ruling, *dice):
        return " ".join(filter(None, map(self.fight.play, outcome(ruling.script(), *dice))))

    def cast(self, *picks, dice=()):
        return self.roll(self.ruling(*picks), CAST, *dice)

    def spells_on(self, name):
        return self.fight.fighters[name].effect_names
