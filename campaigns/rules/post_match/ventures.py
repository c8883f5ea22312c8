"""What a hero can do in the purchases step, mostly instead of searching for a rare item."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from campaigns.rules import rare_items, trading
from campaigns.rules.career import Effect, EffectKind, WarriorSheet
from campaigns.rules.dice import D6, Choice, Option, PlainChartRow, Script, choose, roll, roll_to_reach
from campaigns.rules.exploration.chart import CHART
from campaigns.rules.exploration.exploration_dice import ExploringParty
from campaigns.rules.exploration.locations import TEAM, Finds, RewardRoller, roll_artefact
from campaigns.rules.post_match.checks import check_post_match_rules
from campaigns.rules.post_match.lookup import rule_note
from campaigns.rules.quantities import roll_quantity
from campaigns.rules.rare_items import RareItemSearch
from campaigns.rules.rulebook import shipped_rules
from campaigns.rules.schema import Item
from campaigns.rules.schema import post_match as schema
from campaigns.rules.words import counted, gc

GO_AHEAD = "go-ahead"

# Here, and not as the rulebook loads, since rewards need the exploration chart.
check_post_match_rules(shipped_rules())


@dataclass(frozen=True)
class TeamAssets:
    """What a venture can draw on. Whatever takes a query is a function, which only a venture that needs it calls."""

    shards: int
    stash: Sequence[Item]
    gold: Callable[[], int]
    # The rare items that could be traded, each with its listed price.
    wares: Callable[[], Sequence[tuple[Item, int]]]
    artefacts_found: Callable[[], Collection[str]]


@dataclass(frozen=True)
class Venturer:
    party: ExploringParty
    key: str
    assets: TeamAssets

    @property
    def sheet(self) -> WarriorSheet:
        return self.party.warriors[self.key]

    def can_try(self, rule: schema.Venture) -> bool:
        match rule:
            case schema.FeedingVenture(raises=stat):
                return self.assets.shards > 0 and self.sheet.profile[stat] < self.sheet.maximums[stat]
            case schema.TradeVenture():
                return bool(self.assets.wares())
            case schema.BlackMarketVenture():
                return self._score_to_find(rule) <= 12 and len(self.assets.artefacts_found()) < len(CHART.artefacts)
        return True

    def attempt(self, rule: schema.Venture) -> Script[Finds]:
        """It starts with a choice of one, which commits him to it."""
        start = Option(GO_AHEAD, rule.name, rule_note(self.party.rules, rule))
        yield Choice("venture", f"What does {self.sheet.name} do?", [start])
        match rule:
            case schema.RewardVenture():
                roller = RewardRoller(self.party, rule.name, self.assets.artefacts_found, sent=self.key)
                yield from roller.give_all(rule.gives)
                return dict(roller.finds)
            case schema.FeedingVenture():
                return (yield from self._feed(rule))
            case schema.TradeVenture():
                return {TEAM: (yield from self._trade(rule))}
            case schema.BlackMarketVenture():
                return {TEAM: (yield from self._black_market(rule))}
        assert isinstance(rule, schema.WholesaleVenture)
        count = yield from roll_quantity("searches", "How many searches or trades?", rule.searches)
        text = f"{rule.name}: {counted(count, 'search or trade', 'searches or trades')}"
        return {self.key: [Effect(EffectKind.SEARCHES, text, amount=count)]}

    def _feed(self, rule: schema.FeedingVenture) -> Script[Finds]:
        held = self.assets.shards
        needed = yield from roll_quantity("shards-fed", f"You hold {held}. How many shards does it take?", rule.shards)
        spent = min(held, needed)
        text = f"{rule.name}: {counted(spent, 'shard')} used up"
        if held < needed:
            return {TEAM: [Effect(EffectKind.SHARDS, f"{text}, which was too few", amount=-spent)], self.key: []}
        gain = Effect(EffectKind.STAT, f"{rule.name}: +1 {rule.raises}", rule.raises, 1)
        return {TEAM: [Effect(EffectKind.SHARDS, text, amount=-spent)], self.key: [gain]}

    def _trade(self, rule: schema.TradeVenture) -> Script[list[Effect]]:
        wares: Mapping[str, tuple[Item, int]] = {item.slug: (item, listed) for item, listed in self.assets.wares()}
        if not wares:
            return []
        options = [Option(slug, item.name, f"Listed at {gc(listed)}") for slug, (item, listed) in wares.items()]
        item, listed = wares[(yield from choose("ware", "What does he offer?", options))]
        bonus = sum(rule.bonus_with.get(skill.slug, 0) for skill in self.sheet.skills)
        bids = {face: listed * rule.halves[min(6, face + bonus) - 1] // 2 for face in D6.faces}
        alike = {bid: list(faces) for bid, faces in groupby(bids, bids.__getitem__)}
        chart = [PlainChartRow((faces[0], faces[-1]), gc(bid)) for bid, faces in alike.items()]
        # The item is in the name, so that a roll for one is never kept for another.
        bid = bids[(yield from roll(f"bid:{item.slug}", f"What is bid for the {item.name.lower()}?", D6, chart))]
        options = [Option("sell", f"Sell it for {gc(bid)}"), Option("keep", "Keep it")]
        if (yield from choose("take-bid", "Is it a deal?", options)) == "keep":
            return []
        sale = Effect(EffectKind.GOLD, f"{rule.name}: {item.name}, for {gc(bid)}", "loot", bid)
        gone = Effect(EffectKind.USED, slug=item.slug)
        return [gone, sale] if bid else [gone]

    def _score_to_find(self, rule: schema.BlackMarketVenture) -> int:
        offer = trading.Offer(self.party.rules.items[CHART.artefacts[0]], 0, rule.rarity)
        search = RareItemSearch(self.sheet, list(self.party.warriors.values()), self.assets.stash)
        offer = search.offers({rule.slug: offer}).get(rule.slug, offer)
        return rare_items.score_to_find(self.sheet, offer, self.party.carried.get(self.key, ()))

    def _black_market(self, rule: schema.BlackMarketVenture) -> Script[list[Effect]]:
        prompt, score = f"Can {self.sheet.name} find an artefact?", self._score_to_find(rule)
        if not (yield from roll_to_reach("rarity", prompt, score, "None to be had", "One is for sale")):
            return []
        item = yield from roll_artefact(self.party.rules, self.assets.artefacts_found())
        if item is None:
            return []
        price = yield from roll_quantity("price", "What is the asking price?", rule.price)
        options = [Option("pass", "Leave it")]
        if price <= self.assets.gold():
            options.insert(0, Option("buy", f"Buy it for {gc(price)}"))
        if (yield Choice("buy-artefact", f"The {item.name} is {gc(price)}", options)) == "pass":
            return []
        fee = Effect(EffectKind.GOLD, f"{rule.name}: {item.name}, for {gc(price)}", "fee", -price)
        return [fee, Effect(EffectKind.GAINS, slug=item.slug)]


def follow_treasure_map(party: ExploringParty, rule: schema.TreasureMapRule, carrier: str = TEAM) -> Script[Finds]:
    """Nothing comes of it if the team would rather explore."""
    options = [Option("follow", f"Follow the {rule.name.lower()}", "It is used up"), Option("keep", "Explore as usual")]
    if (yield from choose("follow-map", "The map, or the streets?", options)) == "keep":
        return {}
    roller = RewardRoller(party, rule.name)
    roller.finds[carrier].append(Effect(EffectKind.USED, slug=rule.of[0]))
    yield from roller.give_all(rule.gives)
    return dict(roller.finds)
