"""Matches a file's names to the rules', notes each guess as a question, and applies the user's corrections."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from campaigns.rules.roster_import.imported_roster import AS_WRITTEN, ImportedRoster, NameQuestion, unlisted_slug
from campaigns.rules.roster_import.spelling import exact_match, loose_matches, normalised_words
from campaigns.rules.schema import NamedRuleData, Unit

T = TypeVar("T", bound=NamedRuleData)
MOST_QUESTIONS = 260


def name_entry_pairs(things: Iterable[T]) -> list[tuple[str, T]]:
    return [(name, each) for each in things for name in (each.name, getattr(each, "plural", each.name))]


@dataclass
class NameMatcher:
    roster: ImportedRoster
    # The user's corrections, by the keys of the roster's questions.
    answers: Mapping[str, str]
    _found: dict[str, str | None] = field(default_factory=dict)

    def ask(
        self,
        key: str,
        label: str,
        guess: str,
        among: Mapping[str, NamedRuleData],
        others: Mapping[str, str],
        *,
        is_sub_roll: bool = False,
    ) -> str:
        """Asks what a name stands for, and returns the key, in `among` or `others`, of the answer or the guess."""
        answer = self.answers.get(key, "")
        answer = answer if answer in among or answer in others else guess
        choices = [*others.items(), *((slug, _label(each)) for slug, each in among.items())]
        if len(self.roster.questions) < MOST_QUESTIONS:
            self.roster.questions[key] = NameQuestion(key, label, answer, choices, is_sub_roll)
        return answer

    def note_match(self, name: str, found: NamedRuleData | None) -> None:
        if found is None:
            self.roster.note_unknown(name)
        elif exact_match(name, name_entry_pairs([found])) is None:
            self.roster.note(f"“{name}” was taken for {_label(found)}.")

    def match_name(
        self,
        what: str,
        name: str,
        among: Mapping[str, NamedRuleData],
        *,
        may_be_short: bool,
        usual: Container[str] = (),
    ) -> str | None:
        """The key of the item or rule with this name. The user is asked only if no name matches exactly.

        A loose name for one of the `usual` entries comes before any other's exact name, as “great axe” does.
        """
        key = f"{what}-{unlisted_slug(name)}"
        if key not in self._found:
            known = [(each.name, slug) for slug, each in among.items()]
            likely = [(each, slug) for each, slug in known if slug in usual]
            found = exact_match(name, likely)
            guesses = [] if found else _plainest(loose_matches(name, likely, may_be_short=may_be_short), among)
            if found is None and len(guesses) != 1:
                found = exact_match(name, known)
            if found is None:
                guesses = guesses or loose_matches(name, known, may_be_short=may_be_short)
                guess = guesses[0] if len(guesses) == 1 else AS_WRITTEN
                found = self.ask(key, name, guess, among, {AS_WRITTEN: "Keep it as written"})
                self.note_match(name, among.get(found))
            self._found[key] = found if found in among else None
        return self._found[key]


def _plainest(slugs: list[str], among: Mapping[str, NamedRuleData]) -> list[str]:
    """Without those whose names only add to another's: “pike” is a Tilean pike sooner than a gromril one."""
    words = {slug: set(normalised_words(among[slug].name)) for slug in slugs}
    return [slug for slug in slugs if not any(other < words[slug] for other in words.values())]


def _label(entry: NamedRuleData) -> str:
    return f"{entry.name} (hired sword)" if isinstance(entry, Unit) and entry.hired else entry.name
