"""Searching the rules reference."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from campaigns.rules import trading
from campaigns.rules.descriptions.describe import all_reminders, injury_in_words
from campaigns.rules.dice import roll_range_text
from campaigns.rules.exploration.chart import CHART
from campaigns.rules.exploration.wording import matching_dice_in_words, rewards_in_words
from campaigns.rules.hired_swords.terms import fee_text
from campaigns.rules.how_to_play import CHAPTERS, topics_in_force
from campaigns.rules.roster_import.spelling import name_key, normalised_words, official_name_key
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.rulings import rulings_in_force
from campaigns.rules.schema import Unit
from campaigns.rules.warband_content import slugs_named_by_units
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

    @cached_property
    def title_key(self) -> str:
        return name_key(self.title)

    @cached_property
    def title_words(self) -> str:
        return f"{self.title} {' '.join(normalised_words(self.title))}".casefold()

    @cached_property
    def all_words(self) -> str:
        return f"{self.title_words} {self.text} {self.also}".casefold()


def search(rules: Rulebook, query: str) -> list[SearchResult]:
    """Whatever has every word of the query, or goes by that name. The closest titles come first."""
    words = [_spellings(word) for word in query.casefold().split()]
    usual = official_name_key(query)
    keys = {name_key(query), usual} - {""}

    def has_every_word(text: str) -> bool:
        return all(any(form in text for form in forms) for forms in words)

    def closeness(entry: SearchResult) -> tuple[bool, ...]:
        is_quoted = query.casefold() in entry.text.casefold()
        is_named = entry.title_key in keys
        # To most players a great axe is any double-handed weapon, and not the Marauders' own.
        is_meant = is_named and entry.title_key == usual
        return is_meant, is_named, has_every_word(entry.title_words), is_quoted, has_every_word(entry.all_words)

    if not words:
        return []
    index = [*_topics(rules, words), *_index(rules)]
    # Most entries lack even the first word, and are passed over before the slower tests.
    likely = {id(entry) for form in words[0] for entry in index if form in entry.all_words or entry.title_key in keys}
    ranked = [(closeness(entry), entry) for entry in index if id(entry) in likely]
    return [entry for rank, entry in sorted(ranked, key=lambda each: each[0], reverse=True) if any(rank)]


def _spellings(word: str) -> set[str]:
    """As it was typed, and as the roster importer would read it, unless that leaves too little to look for."""
    usual = " ".join(normalised_words(word))
    return {word, usual} if len(usual) > 2 else {word}


@lru_cache(2)
def _index(rules: Rulebook) -> list[SearchResult]:
    return [SearchResult(*entry) for entry in _entries(rules)]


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


@lru_cache(maxsize=8)
def _sword_pages(rules: Rulebook, table: str) -> dict[str, str]:
    """For each entry that a hired sword names, the page of the first who does."""
    swords = reversed(rules.hired_swords.values())
    return {
        slug: f"hired-swords/?sword={one.slug}" for one in swords for slug in slugs_named_by_units(rules, table, [one])
    }


def _entries(rules: Rulebook) -> Iterator[tuple[str, str, str]]:
    """A title, a line of text and a page for everything in the rulebook."""

    def about(unit: Unit, price: str = "") -> str:
        return f"{price or gc(unit.cost)}. {profile_text(unit.profile)}. {unit.note}"

    def page_of(table: str, slug: str, usual: str) -> str:
        owner = rules.owners.get(table, {}).get(slug)
        return _sword_pages(rules, table).get(slug, "hired-swords/") if owner == "" else pages.get(owner, usual)

    pages: dict[str | None, str] = {}
    seen: set[tuple[str, str]] = set()
    for warband in rules.warbands.values():
        page = f"warbands/{rules.warband_url_slug(warband)}/"
        pages.setdefault(warband.list_slug, page)
        yield warband.name, f"Warband. {warband.note}", page
        yield from ((f"{warband.name}: {step.lower()}", line, page) for step, line in all_reminders(warband))
        for unit in warband.units.values():
            # The variants of a list have most of their units in common.
            if (warband.list_slug, unit.slug) not in seen:
                seen.add((warband.list_slug, unit.slug))
                yield unit.name, f"{warband.list_name}. {about(unit)}", page
        for each in warband.equipment.values():
            for style in trading.styles_on_sale(rules, each):
                text = f"{warband.name}. {gc(style.price)}: {trading.style_parts_text(rules, style)}."
                yield f"{style.name} style", text, page
    for slug, unit in rules.hired_swords.items():
        yield unit.name, f"Hired sword. {about(unit, fee_text(unit))}", f"hired-swords/?sword={slug}"
    for slug, item in rules.items.items():
        plain = slug if slug in rules.goods else item.base or slug
        if slug == plain or plain not in rules.owners.get("goods", ()):
            terms = trading.price_list_offer(item).price_text if item.for_sale else "Not for sale"
            page = f"{page_of('goods', plain, 'prices/')}#{plain}"
            if item.treasure:
                page = f"exploration/#{'artefacts' if slug in CHART.artefacts else 'treasure'}"
            yield item.name, f"{terms}. {item.note}", page
    for place in CHART.locations.values():
        text = f"Exploration, on {matching_dice_in_words(place).lower()}. {rewards_in_words(rules, place.gives)}."
        yield place.name, text, f"exploration/#{place.slug}"
    for slug, material in rules.materials.items():
        yield material.name, material.note, page_of("materials", slug, "prices/") + "#materials"
    for slug, skill in rules.skills.items():
        yield skill.name, f"{rules.skill_lists[skill.list]} skill. {skill.note}", page_of("skills", slug, "skills/")
    for table in ("gifts", "traits"):
        for slug, entry in getattr(rules, table).items():
            yield entry.name, entry.note, page_of(table, slug, "skills/")
    for slug, lore in rules.lores.items():
        for spell in lore.spells:
            text = f"{lore.name}. Difficulty {spell.difficulty or 'none'}. {spell.note}".strip()
            yield spell.name, text, page_of("lores", slug, "skills/")
    yield from ((title, words, f"charts/#{anchor}") for anchor, (title, words) in CHARTS.items())
    yield from ((each.name, f"Scenario. {each.note}", "charts/#scenario") for each in rules.charts.scenarios)
    for injury in rules.charts.hero_injuries:
        text = f"Serious injury, on {roll_range_text(injury)}. {injury_in_words(rules, injury)}"
        yield injury.name, text, "charts/#injuries"
    yield from ((each.name, each.note, "charts/#conditions") for each in rules.conditions.values())
    yield from ((each.name, f"Monster. {each.note}", "charts/#monsters") for each in rules.monsters.values())
    for topic, rulings in rulings_in_force(rules).items():
        yield from ((f"Ruling: {topic}", str(ruling), "rulings/") for ruling in rulings)
