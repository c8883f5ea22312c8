"""Turns a typed list into a WrittenRoster, with a note of every guess and of all that was not used."""

from collections.abc import Mapping, Sequence

from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import.imported_roster import AS_WRITTEN
from campaigns.rules.roster_import.typed_list.line_parts import Lines
from campaigns.rules.roster_import.typed_list.line_reader import read_lines
from campaigns.rules.roster_import.typed_list.listed_warriors import warriors_in_roster, without_headings
from campaigns.rules.roster_import.typed_list.phrases import join_into_phrases
from campaigns.rules.roster_import.typed_list.plain_lines import typed_lines
from campaigns.rules.roster_import.typed_list.preview_notes import doubtful_gear_notes, guessed_name_notes, unused_text
from campaigns.rules.roster_import.typed_list.tokenizer import words_and_figures
from campaigns.rules.roster_import.typed_list.typed_team import TypedTeam
from campaigns.rules.roster_import.typed_list.typed_warrior import TypedWarrior
from campaigns.rules.roster_import.typed_list.vocabulary import ASIDE_LABELS, PartKind, Vocabulary
from campaigns.rules.roster_import.typed_list.warband_guess import likeliest_warbands
from campaigns.rules.roster_import.written_roster import MOST_THINGS, RosterText, WrittenRole, WrittenRoster
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Warband
from campaigns.rules.user_text import NAME_LENGTH
from campaigns.rules.words import listed

MOST_LINES, MOST_WORDS = 2000, 15_000
TOO_LONG = (
    f"There is no row of headings, and a typed list is at most {MOST_LINES:,} lines and {MOST_WORDS:,} words. "
    "Paste only the list."
)


class TypedList(RosterText):
    """It is kept as text, since what its words mean depends on the campaign's rules and on the warband."""

    text: str


def read_typed_list(rules: Rulebook, typed: TypedList, answers: Mapping[str, str]) -> WrittenRoster:
    words = _words(typed.text)
    likeliest = likeliest_warbands(rules, [parts for _, parts in words])
    answer = answers.get("warband", "")
    is_chosen = answer in (*rules.warbands, AS_WRITTEN)
    warband = rules.warbands.get(answer) if is_chosen else next(iter(likeliest), None)
    lines, team = _read_as(rules, warband, words)
    if warband and not (is_chosen or _fits(team)):
        warband = None
        lines, team = _read_as(rules, None, words)

    written = WrittenRoster(
        warband=team.written_warband[:NAME_LENGTH], warband_slug=warband.slug if warband else AS_WRITTEN
    )
    if warband and team.names_its_warband:
        written.warband = warband.name
    if warband in likeliest[:1] and likeliest[1:]:
        others = listed((each.name for each in likeliest[1:4]), "or")
        written.notes.append(f"The list could as well be {others}. Check the warband.")
    warriors = warriors_in_roster(team, lines, is_a_rereading=is_chosen)
    _add_warriors(written, team, warriors)
    written.name = team.title[:NAME_LENGTH]
    written.stash = [part.name for part in team.stash for _ in range(min(part.count or 1, MOST_THINGS))]
    written.gold, written.rating = (_figure(team, kind, written) for kind in (PartKind.GOLD, PartKind.RATING))
    written.shards = _figure(team, PartKind.SHARDS, written) or 0
    written.notes = list(
        dict.fromkeys([*doubtful_gear_notes(lines, warriors), *written.notes, *team.notes, *guessed_name_notes(lines)])
    )
    written.unused = list(unused_text(lines))
    written.require_within_limits()
    return written


def _words(text: str) -> Lines:
    lines, words = [], 0
    for line in typed_lines(text):
        parts = list(words_and_figures(line.text))
        lines.append((line, parts))
        words += len(parts)
        if words > MOST_WORDS or len(lines) > MOST_LINES:
            raise Refusal(TOO_LONG)
    return lines


def _read_as(rules: Rulebook, warband: Warband | None, words: Lines) -> tuple[Lines, TypedTeam]:
    vocabulary = Vocabulary(rules, warband)
    lines = [(line, join_into_phrases(parts, vocabulary)) for line, parts in words]
    return lines, read_lines(lines, vocabulary)


def _fits(team: TypedTeam) -> bool:
    """A list that the rules lack may share a unit or two with one that they have."""
    own = [each for each in without_headings(team.warriors) if each.section not in ("hired", *ASIDE_LABELS)]
    own_units = [each for each in own if not (each.unit and each.unit.hired)]
    is_known = {each.kind: bool(each.unit) and not each.may_be_another_unit for each in own_units}
    is_led = any(
        each.unit and each.unit.leader and (each.unit_part.text.casefold() == each.kind.casefold()) for each in own
    )
    return team.names_its_warband or 2 * sum(is_known.values()) + is_led > len(is_known)


def _add_warriors(written: WrittenRoster, team: TypedTeam, warriors: Sequence[TypedWarrior]) -> None:
    named = [each for each in warriors if each.name_above]
    if len(warriors) > 1 and named == warriors[:1] and not (team.title or named[0].section):
        team.title, named[0].name = named[0].name, ""
    elif len(warriors) > 1 and len(named) == 1 and named[0].name_above and named[0].line.starts_block:
        # It was a heading.
        named[0].name, named[0].name_above.is_used = "", False
    counts = [each.count for each in warriors]
    if len(counts) > 2 and counts == list(range(1, len(counts) + 1)) and not warriors[1].unit_part.is_plural:
        written.notes.append("The numbers before the warriors were read as numbering the lines, and not as counts.")
        for warrior in warriors:
            warrior.count = None
    has_henchmen = any(each.section == "henchmen" for each in warriors)
    for warrior in warriors:
        if arms := warrior.gear_for_several:
            warrior.count = arms.count
            written.notes.append(f"Line {warrior.line.number} was read as {arms.count} with one {arms.name} each.")
        if warrior.lacks_count:
            written.notes.append(
                f"Line {warrior.line.number} does not say how many {warrior.unit_part.text}: one came in."
            )
        if warrior.count is None and warrior.name_count > 1:
            written.notes.append(
                f"“{warrior.name}” was taken for the names of {warrior.size} {warrior.unit_part.text}."
            )
        if warrior.unit and warrior.unit.hired and warrior.section != "hired":
            written.notes.append(f"{warrior} was taken for a hired sword.")
        if warrior.may_be_another_unit:
            written.notes.append(f"“{warrior.phrase}” was taken for the {warrior.kind} called {warrior.name}.")
        written.add(warrior.as_written_warrior(_role(warrior, has_henchmen), team.vocabulary, written.notes))


def _role(warrior: TypedWarrior, has_henchmen: bool) -> WrittenRole:
    is_hired = warrior.unit.hired if warrior.unit else warrior.section == "hired"
    if is_hired:
        return "hired"
    # A henchman among the heroes was promoted, unless the henchmen just have no heading of their own.
    if warrior.section == "hero" and has_henchmen and warrior.size == 1:
        return "hero"
    return "henchmen" if (warrior.section == "henchmen" or warrior.group) and not warrior.unit else ""


def _figure(team: TypedTeam, kind: PartKind, written: WrittenRoster) -> int | None:
    parts = team.figures[kind] or team.loose_figures[kind]
    if len(numbers := {part.number for part in parts}) > 1:
        written.notes.append(f"The list gives more than one figure for its {kind.name.lower()}, so none was read.")
        return None
    for part in parts:
        part.is_used = True
    return next(iter(numbers), None)
