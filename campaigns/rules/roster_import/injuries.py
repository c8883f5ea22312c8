"""A result from the serious injuries chart, as a roster lists it: by name, and seldom with its further roll."""

import re
from collections.abc import Sequence

from campaigns.rules.career import Effect, EffectKind
from campaigns.rules.dice import roll_range_text
from campaigns.rules.roster_import.name_matcher import NameMatcher
from campaigns.rules.roster_import.spelling import exact_match, loose_matches
from campaigns.rules.roster_import.written_roster import WrittenWarrior
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Injury

NOT_KNOWN, HEALED = "not-known", "healed"


def injury_by_name(rules: Rulebook, written: str) -> Injury | None:
    return exact_match(_parts(written)[0], [(row.name, row) for row in rules.charts.hero_injuries])


def imported_injury(
    matcher: NameMatcher, key: str, entry: WrittenWarrior, row: Injury, written: str, listed: Sequence[Effect]
) -> Effect:
    """The injury's lasting effect. His profile already shows any loss. `listed` is what else the file gives him."""
    roster, outcomes, detail = matcher.roster, row.then or [row], _parts(written)[1]
    if row.special in ("dead", "captured"):
        roster.note(f"{entry} is listed as {row.name}, but comes in alive and free unless you leave them out.")
    if outcomes[0].lowers and not entry.profile:
        roster.note(f"{entry} has no profile in the file, so the {row.name} is not in it.")
    # Nothing turns on which eye it was.
    if len({(each.condition, each.misses) for each in outcomes}) == 1:
        return _lasting_effect(outcomes[0], written if detail else row.name)

    by_roll = {str(each.rolls[0]): each for each in outcomes}
    has = {effect.slug for effect in listed if effect.kind == EffectKind.CONDITION}
    choices = {NOT_KNOWN: "Not known: it has no effect"}
    choices |= {roll: f"{roll_range_text(each)}: {each.name}" for roll, each in by_roll.items()}
    if any(each.misses for each in outcomes):
        choices[HEALED] = "It has healed, with no more matches to miss"
    known = [(name, roll) for roll, each in by_roll.items() for name in (each.name, each.condition) if name]
    said = loose_matches(detail, known) or [roll for roll, each in by_roll.items() if each.condition in has]
    guess = said[0] if len(said) == 1 else NOT_KNOWN
    answer = matcher.ask(key, f"{entry}: {written}", guess, {}, choices, is_sub_roll=True)
    if answer == NOT_KNOWN:
        roster.note(f"{entry}: {written} has no effect, since it is not known how it turned out.")
        return Effect(EffectKind.SCAR, written)
    if answer == HEALED:
        return Effect(EffectKind.STORY, f"{row.name}: healed")
    outcome = by_roll[answer]
    text = f"{row.name}: {outcome.name.lower()}"
    return Effect(EffectKind.STORY, text) if outcome.condition in has else _lasting_effect(outcome, text)


def _parts(written: str) -> tuple[str, str]:
    """The injury and how it turned out, from “Madness (frenzy)” or “Madness: frenzy”."""
    name, *outcome = re.split(r"[(:]| [-–] ", written, maxsplit=1)
    return name, "".join(outcome)


def _lasting_effect(outcome: Injury, text: str) -> Effect:
    if outcome.condition:
        return Effect(EffectKind.CONDITION, text, outcome.condition)
    return Effect(EffectKind.MISS, text, amount=outcome.misses) if outcome.misses else Effect(EffectKind.STORY, text)
