"""A player's question for the referee, as a RefereeCall stores it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

KINDS = {
    "attack": "Attack",
    "charge": "Charge",
    "throw": "Throw",
    "feat": "Fall or climb",
    "pick-up": "Pick up",
    "special": "Special rule",
}
DOORS = "doors"


@dataclass(frozen=True)
class Defence:
    """How one foe meets an attack. The fields are those of CallDetails, which holds the first foe's itself."""

    foe: str
    guard: str = ""
    parries_for: str = ""
    parries: Sequence[str] = ()
    foe_ticked: Sequence[str] = ()


@dataclass(frozen=True)
class CallDetails:
    """A RefereeCall stores these, so a field can be added, with a default, but never taken away."""

    kind: str = "attack"
    who: str = ""
    foe: str = ""
    # The optional combat rules that are ticked for each fighter.
    ticked: Sequence[str] = ()
    foe_ticked: Sequence[str] = ()
    # The fields of ManualModifiers.
    tweaks: Mapping[str, int] = field(default_factory=dict)

    # The keys of the ItemsInHand of the attacker and of the foe.
    grip: str = ""
    guard: str = ""
    # The circumstances that are ticked for an attack, such as "charging", "charged" or "afraid".
    moments: Sequence[str] = ()
    # The ticks in `parries` were made for this guard. With any other, he parries with whatever is made for it.
    parries_for: str = ""
    parries: Sequence[str] = ()
    # Whom each attack goes on, in order, if they are split. Any that is not named goes on `foe`.
    targets: Sequence[str] = ()
    other_defences: Sequence[Defence] = ()

    # Whoever else is in contact, or is reached by a special rule, or strikes one who breaks from combat.
    others: Sequence[str] = ()

    # By the kind of call: the key of the weapon to throw or pick up, the spell's key, the special rule's slug,
    # the Leadership test's slug, or for a turn's dice, a key of turn_dice.MOMENTS.
    thing: str = ""
    # How many of his throws go at the foe, if not all.
    throws: int | None = None
    distance: int | None = None
    square: str = ""
    moved: bool = False

    feat: str = "fall"
    obstacle: str = "wall"
    inches: int | None = None

    # For each effect of a spell, the slugs of the fighters who are picked as its targets.
    picks: Sequence[Sequence[str]] = ()

    @classmethod
    def from_stored(cls, terms: Mapping[str, Any]) -> Self:
        defences = [Defence(**each) for each in terms.get("other_defences", ())]
        return cls(**{**terms, "other_defences": defences})

    @property
    def foes(self) -> list[str]:
        return list(dict.fromkeys([self.foe, *filter(None, self.targets)]))

    @property
    def is_split(self) -> bool:
        return len(self.foes) > 1

    def defence_of(self, slug: str) -> Defence:
        if slug == self.foe:
            return Defence(slug, self.guard, self.parries_for, self.parries, self.foe_ticked)
        return next((each for each in self.other_defences if each.foe == slug), Defence(slug))
