"""Searching the rules reference."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaigns.rules import trading
from campaigns.rules.describe import injury_effect
from campaigns.rules.dice import roll_range_text
from campaigns.rules.how_to_play import CHAPTERS, topics_in_force
from campaigns.rules.roster_import.names import name_key, normalised_words, usual_key
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.rulings import rulings_in_force
from campaigns.rules.schema import Unit
from campaigns.rules.words import gc, profile_text

# By anchor, with the words that somebody might look for each by.
CHARTS = {
    "odds": ("Odds chart", "High Man, Low Man, wagers and payouts."),
    "experience": ("Winnings and experience", "Rating, XP thresholds and the underdog bonus."),
    "advances": ("Advance tables", "For heroes and for henchmen, with The Lad's Got Talent."),
    "maximums": ("Racial maximums", "How high each characteristic can go."),
    "wyrdstone": ("Wyrdstone", "Exploration dice, the shards that they find, and what shards sell for."),
}


@dataclass(frozen=True)
class SearchResult:
    title: str
    text: str
    # From the reference's own address.
    path: str
    # More words to find it by, which are not shown.
    also: str = ""


def search(rules: Rulebook, query: str) -> list[SearchResult]:
    """Whatever has every word of the query, or goes by that name. The closest titles come first."""
    words = [_spellings(word) for word in query.casefold().split()]
    keys = {name_key(query), usual_key(query)} - {""}

    def has_every_word(text: str) -> bool:
        text = text.casefold()
        return all(any(form in text for form in forms) for forms in words)

    def closeness(entry: SearchResult) -> tuple[bool, ...]:
        title = f"{entry.title} {' '.join(normalised_words(entry.title))}"
        is_found = has_every_word(f"{title} {entry.text} {entry.also}")
        return name_key(entry.title) in keys, has_every_word(title), query.casefold() in entry.text.casefold(), is_found

    ranked = [(closeness(entry), entry) for entry in _index(rules, words)] if words else []
    return [entry for rank, entry in sorted(ranked, key=lambda each: each[0], reverse=True) if any(rank)]


def _spellings(word: str) -> set[str]:
    """As it was typed, and as the roster importer would read it, unless that leaves too little to look for."""
    usual = " ".join(normalised_words(word))
    return {word, usual} if len(usual) > 2 else {word}


def _index(rules: Rulebook, words: Sequence[set[str]]) -> Iterator[SearchResult]:
    yield from _topics(rules, words)
    yield from (SearchResult(*entry) for entry in _entries(rules))


def _topics(rules: Rulebook, words: Sequence[set[str]]) -> Iterator[SearchResult]:
    """Each topic is shown by its line that has the most of the words."""

    def words_in(line: str) -> int:
        return sum(any(form in line.casefold() for form in forms) for forms in words)

    for slug, chapter in CHAPTERS.items():
        for topic in topics_in_force(rules, slug):
            lines = [line.text for line in topic.lines]
            rows = [f"{what}: {result}." for result, what in topic.chart] if isinstance(topic.chart, list) else []
            also = " ".join([topic.written.also, *lines, *rows])
            yield SearchResult(topic.written.name, max(lines + rows, key=words_in), f"{slug}/#{topic.anchor}", also)
        yield SearchResult(chapter.name, chapter.summary, f"{slug}/")


def _entries(rules: Rulebook) -> Iterator[tuple[str, str, str]]:
    """A title, a line of text and a page for everything in the rulebook."""

    def about(unit: Unit) -> str:
        return f"{unit.cost} gc. {profile_text(unit.profile)}. {unit.note}"

    for warband in rules.warbands.values():
        page = f"warbands/{rules.warband_url_slug(warband)}/"
        yield warband.name, f"Warband. {warband.note}", page
        yield from ((unit.name, f"{warband.name}. {about(unit)}", page) for unit in warband.units.values())
        for each in warband.equipment.values():
            for style in trading.styles_on_sale(rules, each):
                text = f"{warband.name}. {gc(style.price)}: {trading.style_parts(rules, style)}."
                yield f"{style.name} style", text, page
    yield from ((unit.name, f"Hired sword. {about(unit)}", "hired-swords/") for unit in rules.hired_swords.values())
    for slug, item in rules.items.items():
        terms = trading.market_offer(item).price_text if item.for_sale else "Not for sale"
        yield item.name, f"{terms}. {item.note}", f"prices/#{slug if slug in rules.goods else item.base}"
    yield from ((each.name, each.note, "prices/#materials") for each in rules.materials.values())
    yield from (
        (each.name, f"{rules.skill_lists[each.list]} skill. {each.note}", "skills/") for each in rules.skills.values()
    )
    yield from ((each.name, each.note, "skills/") for each in (*rules.gifts.values(), *rules.traits.values()))
    for lore in rules.lores.values():
        yield from (
            (each.name, f"{lore.name}. Difficulty {each.difficulty or 'none'}.", "skills/") for each in lore.spells
        )
    yield from ((title, words, f"charts/#{anchor}") for anchor, (title, words) in CHARTS.items())
    yield from ((each.name, f"Scenario. {each.note}", "charts/#scenario") for each in rules.charts.scenarios)
    for injury in rules.charts.hero_injuries:
        text = f"Serious injury, on {roll_range_text(injury)}. {injury_effect(rules, injury)}"
        yield injury.name, text, "charts/#injuries"
    yield from ((each.name, each.note, "charts/#conditions") for each in rules.conditions.values())
    yield from ((each.name, f"Monster. {each.note}", "charts/#monsters") for each in rules.monsters.values())
    for topic, rulings in rulings_in_force(rules).items():
        yield from ((f"Ruling: {topic}", str(ruling), "rulings/") for ruling in rulings)
