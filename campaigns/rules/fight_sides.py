"""Each side in a fight, and how each of its fighters stands."""

from collections import Counter
from dataclasses import dataclass, field

from campaigns.rules.fight_events import LASTING_NERVES, Nerves, Stance
from campaigns.rules.rulebook import shipped_slug

MONSTERS = "monsters"
# A runt is half a casualty, towards a rout test.
RUNT = shipped_slug("traits", "runt")
# The words of a combat rule's `rout`, which a fighter carries among his tags.
NO_CASUALTY, LEFT_OUT, NOT_ON_HIS_LD, TEST_IF_OUT = "no-casualty", "left-out", "not-on-his-ld", "test-if-out"
# A great beast takes the first turn, and is never knocked down or stunned.
GREAT_BEAST = shipped_slug("traits", "great-beast")


@dataclass(frozen=True)
class LastingEffect:
    """A spell or a drug that is on a fighter."""

    name: str
    lasts: str
    # Whose next turn is meant: that of whoever put it on him.
    side: str
    by: str = ""
    # Whatever ends it sooner.
    until: tuple[str, ...] = ()
    # How often it has been put on him.
    times: int = 1

    def is_ended_by(self, *words: str) -> bool:
        return not {self.lasts, *self.until}.isdisjoint(words)


@dataclass
class Takedown:
    """A knock-down or worse, entered by hand, and so credited with every wound that its victim had left."""

    striker: str
    victim: str
    wounds: int
    # Plain wounds on him that were entered afterwards, by striker. They can only have been dealt before he fell.
    late: Counter[str] = field(default_factory=Counter)

    @property
    def excess_wounds(self) -> int:
        """How many of its wounds were later entered as another's. The last is always the striker's."""
        return min(self.wounds - 1, self.late.total())


@dataclass
class FighterState:
    """A warrior or a monster during a fight."""

    slug: str
    name: str
    side: str
    most_wounds: int
    leadership: int
    tags: frozenset[str] = frozenset()
    stance: Stance = Stance.STANDING
    hired: bool = False
    # Pages find his photo by this.
    photo_key: str = ""

    wounds_lost: int = 0
    has_been_down: bool = False
    # Whether the first turn has begun, and how often he has tried to cast.
    has_begun: bool = False
    casts: int = 0
    # How many turns his side has begun.
    turns: int = 0
    # His characteristics that are rolled afresh in each turn.
    rolled: dict[str, int] = field(default_factory=dict)
    just_stood_up: bool = False
    nerves: set[str] = field(default_factory=set)
    # In this turn. One who was fighting already does not count as charged.
    charging: bool = False
    was_charged: bool = False
    # Those whom the referee has seen him fight, and not yet seen him part from.
    opponents: set[str] = field(default_factory=set)
    # A great beast's, since its last recovery.
    knock_downs: int = 0
    # Lost in this turn's close combat, and not yet rolled for by one who regrows.
    fresh_wounds: int = 0
    fell_this_turn: bool = False
    tests_to_fight_on: int = 0
    infected: bool = False
    out_by: str = ""
    # Who has entered a wound that left him with none, and not yet what came of it.
    unresolved: set[str] = field(default_factory=set)
    takedown: Takedown | None = None
    grip: str = ""
    parried: set[str] = field(default_factory=set)
    spent: set[str] = field(default_factory=set)
    broken: set[str] = field(default_factory=set)
    spent_this_turn: set[str] = field(default_factory=set)
    effects: dict[str, LastingEffect] = field(default_factory=dict)
    # What hampers him, as a label for each weapon or net.
    hampered: dict[str, str] = field(default_factory=dict)
    hampered_next_turn: dict[str, str] = field(default_factory=dict)

    @property
    def wounds(self) -> int:
        return self.most_wounds - self.wounds_lost

    @property
    def owes_injury(self) -> bool:
        return self.stance == Stance.STANDING and bool(self.unresolved)

    @property
    def is_in_play(self) -> bool:
        return self.stance not in (Stance.WAITING, Stance.OUT)

    @property
    def attack_circumstances(self) -> list[str]:
        """What the tracker can tell the referee about his next attack."""
        known = {"charging": self.charging, "charged": self.was_charged, "afraid": Nerves.AFRAID in self.nerves}
        return [word for word, is_so in known.items() if is_so]

    @property
    def effect_names(self) -> list[str]:
        return list(dict.fromkeys(each.name for each in self.effects.values()))

    def end_effects(self, lasts: str, side: str = "") -> None:
        """Ends those of this duration, or only those of them that this side put on him."""
        kept = ((key, e) for key, e in self.effects.items() if not e.is_ended_by(lasts) or side not in ("", e.side))
        self.effects = dict(kept)

    def end_turn(self) -> None:
        """Anybody's turn."""
        self.parried, self.hampered, self.fresh_wounds = set(), {}, 0
        self.just_stood_up = self.charging = self.was_charged = self.fell_this_turn = False
        self.nerves &= LASTING_NERVES
        self.spent_this_turn.clear()
        self.forget_earlier_blows()

    def forget_earlier_blows(self) -> None:
        """A turn has begun, or he has got up or healed: whatever hits him next is no part of what came before."""
        self.unresolved, self.takedown = set(), None


@dataclass
class FightSide:
    slug: str
    name: str
    fighters: list[FighterState]
    turns: int = 0
    yielded: bool = False
    # Whose Leadership the rout test is on, while one is owed.
    rout_test_on: FighterState | None = None
    doors_due: bool = False

    @property
    def remaining_fighters(self) -> list[FighterState]:
        return [] if self.yielded else [each for each in self.fighters if each.stance != Stance.OUT]

    @property
    def waiting_fighters(self) -> list[FighterState]:
        return [each for each in self.remaining_fighters if each.stance == Stance.WAITING]

    def must_test_for_rout(self, share: int) -> bool:
        counted_in = [each for each in self.fighters if LEFT_OUT not in each.tags]
        casualties = [each for each in counted_in if each.stance == Stance.OUT and NO_CASUALTY not in each.tags]
        halves = sum(1 if RUNT in each.tags else 2 for each in casualties)
        return self.slug != MONSTERS and halves > 0 and share * halves >= 2 * len(counted_in)

    def rout_tester(self) -> FighterState | None:
        """Whose Leadership a rout test uses. Never a hired sword's, even when all of the team's own are out."""

        def priority(each: FighterState) -> tuple[bool, bool, bool, bool, int]:
            is_left, is_heeded = each.stance != Stance.OUT, NOT_ON_HIS_LD not in each.tags
            return is_left, is_heeded, each.stance != Stance.STUNNED, "leader" in each.tags, each.leadership

        return max(
            (each for each in self.fighters if self.remaining_fighters and not each.hired), key=priority, default=None
        )
