"""The words of a simulated fight. A line's forms take turns, so that none is heard twice running."""

from collections import Counter
from zlib import crc32

from campaigns.rules.arena import OBSTACLES, Obstacle
from campaigns.rules.combat.psychology.leadership import ROUT
from campaigns.rules.combat.vocabulary.fighter_rules import HeldItem
from campaigns.rules.fight_events import Stance
from campaigns.rules.simulation.state import SimulatedFight, SimulatedFighter
from campaigns.rules.simulation.tables.exchanges import Harm, LandedHits

# What he does on failing each test, and on passing it.
TESTS = {
    ROUT: ("has seen enough, and fails the rout test", "passes the rout test"),
    "fear-charged": ("is afraid, and will hit only on 6s", "stands firm, unafraid"),
    "fear-charging": ("is too afraid to charge", "finds the nerve to charge"),
    "all-alone": ("is all alone, and turns to run", "is all alone, and fights on"),
    "stupidity": ("forgets what the fight is about", "remembers whom to hit"),
    "rally": ("fails to rally", "rallies"),
}
# Nothing here may assume a weapon, a sex or a pair of hands, since a rat or a hydra can be either party.
LINES = {
    "moves": ("{who} advances.", "{who} moves up.", "{who} crosses the sand.", "{who} looks for an opening."),
    "charges": (
        "{who} charges {foe}.",
        "{who} runs at {foe}.",
        "{who} bears down on {foe}.",
        "{who} picks out {foe}, and charges.",
        "{who} crashes into {foe}.",
    ),
    "charges the fallen": ("{who} rushes the fallen {foe}.", "{foe} is down, and {who} runs in."),
    "gets up": ("{who} gets up.", "{who} is up again.", "{who} staggers upright."),
    "stirs": ("{who} stirs.", "{who} comes round.", "{who} groans, and rolls over."),
    "misses": (
        "{who} misses {foe}.",
        "{foe} ducks under {who}'s attack.",
        "{who} lunges, and {foe} steps aside.",
        "{who} goes for {foe}, and finds only air.",
        "{foe} keeps {who} at bay.",
        "{who} cannot land a blow on {foe}.",
    ),
    "is parried": (
        "{foe} parries {who}'s blow.",
        "{foe} turns {who}'s blow aside.",
        "{who} strikes, but {foe} parries.",
    ),
    "does no harm": (
        "{who} hits {foe}, but does no harm.",
        "{foe} shrugs off a blow from {who}.",
        "{who}'s blow glances off {foe}.",
        "{who} catches {foe}, but not hard enough.",
    ),
    "fails to finish": ("{who} cannot finish {foe} off.", "{foe} is down, but survives {who}'s attack."),
    Stance.STANDING: ("{who} wounds {foe}.", "{who} draws blood from {foe}.", "{foe} takes a wound from {who}."),
    Stance.KNOCKED_DOWN: (
        "{who} knocks {foe} down.",
        "{who} sends {foe} sprawling.",
        "{foe} goes down under {who}'s blow.",
        "{who} knocks {foe} flat.",
    ),
    Stance.STUNNED: ("{who} stuns {foe}.", "{who} leaves {foe} senseless.", "{foe} drops, stunned by {who}."),
    Stance.OUT: (
        "{who} takes {foe} out!",
        "{who} fells {foe}, who does not get up!",
        "{who} puts {foe} out of the fight!",
        "{who} strikes home, and {foe} is carried off!",
    ),
    "finishes": ("{who} finishes {foe} off.", "{who} shows {foe} no mercy.", "{who} makes sure that {foe} stays down."),
    "regrows": (
        "{who} strikes what should be the last blow, but {foe}'s wound closes!",
        "{foe} sags under {who}'s blow, and heals as the crowd watches!",
    ),
    "hurts the fallen": ("{who} wounds {foe} on the ground.", "{who} hurts the fallen {foe}."),
    "reels": (
        "{who} sends {foe} reeling, and it loses an attack.",
        "{foe} staggers under {who}'s blow, and loses an attack.",
    ),
    "throws true": ("{who}'s {thing} finds {foe}.", "{who} lets fly, and the {thing} hits {foe}."),
    "throws wide": ("{who}'s {thing} goes wide of {foe}.", "{who}'s {thing} sails past {foe}."),
    "throws astray": ("{who}'s {thing} misses {foe}, and comes down on {victim}!",),
    "doors stay shut": ("The doors stay shut on {who}.", "{who} hammer on their gate, and it holds."),
    "wins": ("{who} win!", "The pit belongs to {who}!", "It is over, and {who} have won!"),
}


class Commentator:
    def __init__(self, fight: SimulatedFight) -> None:
        self.fight, self.said = fight, Counter[str]()
        # So that two fights do not open with the same words.
        self.offset = crc32(" ".join(side.name for side in fight.sides).encode())

    def next_line(self, line: str, who: str = "", foe: str = "", **more: str) -> str:
        self.said[line] += 1
        forms = LINES[line]
        return forms[(self.offset + self.said[line]) % len(forms)].format(who=who, foe=foe, **more)

    def charge(self, fighter: SimulatedFighter, foe: SimulatedFighter) -> str:
        line = "charges" if foe.stance is Stance.STANDING else "charges the fallen"
        return self.next_line(line, fighter.name, foe.name)

    def attack(self, fighter: SimulatedFighter, foe: SimulatedFighter, landed: LandedHits, harm: Harm) -> str:
        """It is asked before `foe` has suffered the harm."""
        words = self.next_line(_attack_line(foe, landed, harm), fighter.name, foe.name)
        if harm.wounds > 1 and harm.stance is not Stance.OUT and not harm.regrown:
            words += f" That is {harm.wounds} wounds."
        if harm.wounds and not self._is_anybody_hurt():
            words = f"First blood! {words}"
        return words

    def throw(
        self,
        thrower: SimulatedFighter,
        foe: SimulatedFighter,
        thing: str,
        victim: SimulatedFighter | None,
        *,
        hit: bool,
    ) -> str:
        line = "throws true" if hit else "throws astray" if victim else "throws wide"
        return self.next_line(line, thrower.name, foe.name, thing=thing, victim=victim.name if victim else "")

    def result(self) -> str:
        return (
            self.next_line("wins", self.fight.teams_left[0].name)
            if self.fight.winner
            else "Nobody wins, and it is a draw."
        )

    def _is_anybody_hurt(self) -> bool:
        fighters = (each for side in self.fight.sides for each in side.line_up)
        return any(each.wounds < each.participant.wounds or each.stance is Stance.OUT for each in fighters)


def _attack_line(foe: SimulatedFighter, landed: LandedHits, harm: Harm) -> str:
    is_down = foe.stance is not Stance.STANDING
    if harm.stance is Stance.OUT:
        return "finishes" if is_down else Stance.OUT
    if harm.regrown:
        return "regrows"
    if harm.stance is Stance.STANDING and not harm.wounds:
        if is_down:
            return "fails to finish"
        return "does no harm" if landed.hits else "is parried" if landed.parried else "misses"
    if harm.stance is not Stance.STANDING and foe.profile.never_lies_down:
        return "reels"
    return "hurts the fallen" if is_down and harm.stance is not Stance.STUNNED else harm.stance


def leadership_test_text(name: str, test: str, *, passed: bool) -> str:
    return f"{name} {TESTS[test][passed]}."


def missile_name(item: HeldItem) -> str:
    return item.weapon.singular or item.name.lower()


def pit_name(pit: Obstacle) -> str:
    return OBSTACLES[pit.kind].lower()
