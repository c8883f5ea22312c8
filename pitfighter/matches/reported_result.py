"""A fight's result as somebody reports it: who won, who wounded whom, and who fell."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from campaigns.models import Blow, Entrant, Fighter, Match

K = TypeVar("K")
V = TypeVar("V")


@dataclass(frozen=True)
class ReportedResult:
    """A result that may not be stored yet. It names teams and fighters by their slugs."""

    winner: str | None  # None for a draw, and blank until somebody says
    wounds: Mapping[tuple[str, str], int] = field(default_factory=dict)  # by striker and victim
    out: Mapping[str, str | None] = field(default_factory=dict)  # each casualty, and who felled him if anyone
    stayed_outside: Collection[str] = ()
    infected: Collection[str] = ()
    broken: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the items of each owner's destroyed weapons

    @classmethod
    def from_match(
        cls, match: Match, entrants: Sequence[Entrant], fighters: Sequence[Fighter], blows: Sequence[Blow]
    ) -> Self:
        slugs: dict[int | None, str] = {fighter.pk: fighter.slug for fighter in fighters}
        return cls(
            winner=None if match.drawn else next((entrant.slug for entrant in entrants if entrant.won), ""),
            wounds={(slugs[blow.striker_id], slugs[blow.victim_id]): blow.wounds for blow in blows},
            out={fighter.slug: slugs.get(fighter.out_by_id) for fighter in fighters if fighter.out},
            stayed_outside=[fighter.slug for fighter in fighters if fighter.stayed_outside],
            infected=[fighter.slug for fighter in fighters if fighter.infected],
            broken={fighter.slug: fighter.broken for fighter in fighters if fighter.broken},
        )

    def limited_to(self, fighters: Collection[str]) -> Self:
        """The result for these fighters alone. A casualty whose striker is left out is still a casualty."""
        return replace(
            self,
            wounds={pair: count for pair, count in self.wounds.items() if all(slug in fighters for slug in pair)},
            out={victim: by if by in fighters else None for victim, by in self.out.items() if victim in fighters},
            stayed_outside=[slug for slug in self.stayed_outside if slug in fighters],
            infected=[slug for slug in self.infected if slug in fighters],
            broken={slug: items for slug, items in self.broken.items() if slug in fighters},
        )

    def merged_with_changes(self, before: "ReportedResult", now: "ReportedResult") -> Self:
        """A three-way merge: takes what changed from `before` to `now`, except where this one differs from `before`."""
        outside = (dict.fromkeys(each.stayed_outside) for each in (self, before, now))
        return replace(
            self,
            winner=now.winner if self.winner == before.winner else self.winner,
            wounds=_merged(self.wounds, before.wounds, now.wounds),
            out=_merged(self.out, before.out, now.out),
            broken=_merged(self.broken, before.broken, now.broken),
            stayed_outside=list(_merged(*outside)),
        )


def _merged(ours: Mapping[K, V], before: Mapping[K, V], now: Mapping[K, V]) -> dict[K, V]:
    absent: Any = object()
    merged = {}
    for key in {**ours, **now}:
        source = now if ours.get(key, absent) == before.get(key, absent) else ours
        if key in source:
            merged[key] = source[key]
    return merged
