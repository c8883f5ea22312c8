"""Rolling and choosing a location's rewards."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import assert_never

from campaigns.rules import trading, trading_dice
from campaigns.rules.career import Effect, EffectKind, Fate, WarriorSheet
from campaigns.rules.dice import (
    D6,
    TWO_D6,
    Dice,
    Option,
    PlainChartRow,
    Script,
    choose,
    highest_passing_roll,
    roll,
    roll_at_most,
    roll_to_reach,
    row_for,
)
from campaigns.rules.exploration import wording
from campaigns.rules.exploration.chart import CHART, FOUND_RACE, MAP, rewards_for
from campaigns.rules.exploration.exploration_dice import ExploringParty
from campaigns.rules.injuries import roll_injury_outside_a_fight
from campaigns.rules.quantities import roll_quantity
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import Item
from campaigns.rules.schema import exploration as schema
from campaigns.rules.schema.exploration import Location, Reward, RewardRow, Rewards
from campaigns.rules.words import counted, gc

# Effects by their warrior's key, with the team's under TEAM.
Finds = dict[str, list[Effect]]
TEAM = ""
NOBODY = "nobody"


def search_location(
    party: ExploringParty, location: Location, artefacts_found: Callable[[], Collection[str]]
) -> Script[Finds]:
    """`artefacts_found` gives those that the campaign has seen, and is called only if there is one to roll."""
    roller = RewardRoller(party, location.name, artefacts_found)
    yield from roller.give_all(rewards_for(location, party.warband))
    if not roller.finds:
        roller.record(EffectKind.STORY, "nothing")
    roller.finds[TEAM].append(Effect(EffectKind.LOCATION, slug=location.slug, amount=-1))
    return dict(roller.finds)


def roll_for_mordheim_map(party: ExploringParty, carrier: str = TEAM) -> Script[Finds]:
    """Rolls for what a Mordheim map is. It is used up, and a master map takes its place with its carrier."""
    roller = RewardRoller(party, party.rules.items[MAP].name, items_to=carrier)
    roller.finds[carrier].append(Effect(EffectKind.USED, slug=MAP))
    yield from roller.roll_on_table("How good is the map?", CHART.map)
    return dict(roller.finds)


def roll_artefact(rules: Rulebook, found: Collection[str]) -> Script[Item | None]:
    """One that has not been `found`, if any is left."""
    artefacts = [rules.items[slug] for slug in CHART.artefacts]
    if all(each.slug in found for each in artefacts):
        return None
    chart = [
        PlainChartRow((face, face), f"{each.name} (found already)" if each.slug in found else each.name)
        for face, each in enumerate(artefacts, 1)
    ]
    prompt = "Which artefact?"
    while True:
        face = yield from roll("artefact", prompt, D6, chart)
        if artefacts[face - 1].slug not in found:
            return artefacts[face - 1]
        prompt = "That one has been found already. Roll again."


class RewardRoller:
    """Works through rewards in order, and gathers what comes of them in `finds`."""

    def __init__(
        self,
        party: ExploringParty,
        place: str,
        artefacts_found: Callable[[], Collection[str]] = tuple,
        items_to: str = TEAM,
        sent: str = "",
    ) -> None:
        self.party, self.rules, self.place = party, party.rules, place
        self.artefacts_found, self.items_to = artefacts_found, items_to
        self.finds: Finds = defaultdict(list)
        # The key of the hero who was sent in.
        self.sent = sent

    def record(self, kind: EffectKind, text: str, slug: str = "", amount: int = 0, *, to: str = TEAM) -> None:
        self.finds[to].append(Effect(kind, text and f"{self.place}: {text}", slug, amount))

    def give_all(self, rewards: Rewards) -> Script[None]:
        for reward in rewards:
            if (yield from self._is_there(reward)):
                yield from self._give(reward)

    def roll_on_table(self, prompt: str, table: Sequence[RewardRow]) -> Script[None]:
        rows = wording.reward_table_rows(self.rules, table)
        row = row_for(rows, (yield from roll("find", prompt, D6, rows)))
        yield from self.give_all(table[rows.index(row)].gives)

    def _is_there(self, reward: Reward) -> Script[bool]:
        if not isinstance(reward, schema.RewardFoundOnRoll) or reward.on == 1:
            return True
        what = wording.bare_reward_in_words(self.rules, reward)
        return not (yield from roll_at_most("is-there", f"{what}: is it there?", reward.on - 1, "Not there", "Found"))

    def _give(self, reward: Reward) -> Script[None]:
        match reward:
            case schema.GoldReward():
                yield from self._gold(reward)
            case schema.ShardsReward():
                shards = yield from roll_quantity("shards", "How many shards?", reward.shards)
                self.record(EffectKind.SHARDS, counted(shards, "shard"), amount=shards)
            case schema.ItemReward():
                yield from self._items(reward)
            case schema.GemsReward():
                gems = yield from roll_quantity("gems", "How many gems?", reward.gems)
                gold = gems * reward.each
                self.record(EffectKind.GOLD, f"{counted(gems, 'gem')}, sold for {gc(gold)}", "loot", gold)
            case schema.ArtefactReward():
                yield from self._artefact()
            case schema.RareItemReward():
                yield from self._rare_item()
            case schema.ExperienceReward():
                yield from self._experience(reward)
            case schema.RecruitReward():
                yield from self._recruits(reward)
            case schema.DiscoveryReward():
                self.record(EffectKind.DISCOVERY, wording.bare_reward_in_words(self.rules, reward), reward.discovery, 1)
            case schema.StudyReward():
                yield from self._study(reward)
            case schema.SendHeroReward():
                yield from self._send_a_hero(reward)
            case schema.MishapReward():
                yield from self._mishap(reward)
            case schema.StatTestReward():
                passes = yield from self._passes(reward)
                yield from self.give_all(reward.passed if passes else reward.failed)
            case schema.TableReward():
                yield from self.roll_on_table("What comes of it?" if self.sent else "What is there?", reward.table)
            case schema.ChoiceReward():
                options = [
                    Option(slug, each.name, wording.rewards_in_words(self.rules, each.gives))
                    for slug, each in reward.choose.items()
                ]
                picked = yield from choose("option", "Pick one", options)
                yield from self.give_all(reward.choose[picked].gives)
            case _:
                assert_never(reward)

    def _gold(self, reward: schema.GoldReward) -> Script[None]:
        if reward.on_a_double:
            # A roll gives only its total, so these dice are asked for singly.
            faces = []
            for die in Dice(reward.gold.dice).labels:
                faces.append(
                    (yield from roll("gold-die", f"{wording.bare_reward_in_words(self.rules, reward)}. {die}"))
                )
            if len(set(faces)) == 1:
                yield from self.give_all(reward.on_a_double)
                return
            gold = sum(faces) * reward.gold.times + reward.gold.plus
        else:
            gold = yield from roll_quantity("gold", "How much gold?", reward.gold)
        self.record(EffectKind.GOLD, gc(gold), "loot", gold)

    def _items(self, reward: schema.ItemReward) -> Script[None]:
        item = self.rules.items[reward.item]
        if item.becomes:
            self.record(EffectKind.FOUND, f"{item.name}, free to take under Rare items", item.slug)
            return
        count = yield from roll_quantity("count", f"{item.name}: how many?", reward.count)
        if not count:
            self.record(EffectKind.STORY, f"no {item.name.lower()}")
            return
        text, listed_price = wording.name_with_amount(item.name, count), item.price
        if reward.worth:
            worth = yield from roll_quantity("worth", f"{item.name}: worth how much gold?", reward.worth)
            # Gear sells for half its listed price.
            text, listed_price = f"{text}, worth {gc(worth)}", 2 * worth
        for number in range(count):
            # The first one's text speaks for them all.
            self.record(EffectKind.GAINS, "" if number else text, item.slug, listed_price, to=self.items_to)

    def _artefact(self) -> Script[None]:
        if item := (yield from roll_artefact(self.rules, self.artefacts_found())):
            self.record(EffectKind.GAINS, item.name, item.slug, item.price)
        else:
            self.record(EffectKind.STORY, "no artefact, since all of them have been found")

    def _rare_item(self) -> Script[None]:
        party, lists_own = self.party, self.rules.owners["goods"]
        market = trading.offers_for_team(self.rules, party.warband, party.warriors.values(), has_fought=True)
        rare = {s: each for s, each in market.items() if each.rarity and (each.item.base or s) not in lists_own}
        if rare:
            (priced,) = yield from trading_dice.pick_item_and_roll_price(rare)
            text = f"{market[priced.slug].item.name} for {gc(priced.amount)}, under Rare items"
            self.record(EffectKind.FOUND, text, priced.slug, priced.amount)

    def _experience(self, reward: schema.ExperienceReward) -> Script[None]:
        heroes = self._leader() if reward.to == "leader" else self.party.heroes
        learners = {key: sheet for key, sheet in heroes.items() if sheet.unit.learns != "never"}
        xp = (yield from roll_quantity("xp", "How much XP?", reward.xp)) if learners else 0
        shares: Counter[str] = Counter()
        for point in range(1, xp + 1):
            options = [
                Option(key, sheet.name, f"On {sheet.xp + shares[key]} XP before this battle's" + self._note_if_out(key))
                for key, sheet in learners.items()
            ]
            gainer = yield from choose("gains-xp", f"Who gains XP {point} of {xp}?", options)
            shares[gainer] += 1
        for key, share in shares.items():
            self.record(EffectKind.BONUS_XP, f"+{share} XP", amount=share, to=key)

    def _note_if_out(self, key: str) -> str:
        return "" if key in self.party.standing else ". Was taken out, or did not fight"

    def _recruits(self, reward: schema.RecruitReward) -> Script[None]:
        warband = self.party.warband
        has_humans = any(unit.race == FOUND_RACE and not unit.hero for unit in warband.units.values())
        slug = {
            "raised": warband.raises,
            "hired-sword": trading.ANY_HIRED_SWORD if self.rules.hired_swords_for(warband) else None,
            "human": FOUND_RACE if has_humans else None,
        }[reward.recruit]
        if slug:
            count = yield from roll_quantity("recruits", "How many join?", reward.count)
            kind = warband.units[slug].name if reward.recruit == "raised" else wording.RECRUITS[reward.recruit]
            self.record(EffectKind.STORY, wording.free_recruits_text(kind, count))
            for _ in range(count):
                self.record(EffectKind.FREE_HIRE, "", slug)

    def _study(self, reward: schema.StudyReward) -> Script[None]:
        def gains_maximum(sheet: WarriorSheet) -> bool:
            raised = [each.slug for each in sheet.effects_of(EffectKind.MAXIMUM)]
            return reward.maximum not in (None, *raised)

        skills = f"{self.rules.skill_lists[reward.study]} skills"
        options = []
        for key, sheet in self.party.heroes.items():
            if reward.study not in sheet.skill_lists:
                options.append(Option(key, sheet.name, f"Gains {skills}{self._note_if_out(key)}"))
            elif gains_maximum(sheet):
                options.append(Option(key, sheet.name, f"Has {skills} already{self._note_if_out(key)}"))
        if not options:
            self.record(EffectKind.STORY, "no hero has anything to learn from the book")
            return
        key = yield from choose("reader", "Who studies the book?", options)
        reader = self.party.warriors[key]
        if reward.study not in reader.skill_lists:
            self.record(EffectKind.SKILL_LIST, f"Can pick {skills}", reward.study, to=key)
        if reward.maximum and gains_maximum(reader):
            text = f"{reward.maximum} can reach {reader.maximums[reward.maximum] + 1}"
            self.record(EffectKind.MAXIMUM, text, reward.maximum, 1, to=key)

    def _send_a_hero(self, reward: schema.SendHeroReward) -> Script[None]:
        stats = [each.test for each in reward.then if isinstance(each, schema.StatTestReward)]
        options = [
            Option(key, sheet.name, " ".join(f"{stat}{sheet.profile[stat]}" for stat in stats))
            for key, sheet in self.party.searchers.items()
        ]
        if reward.send_a_hero == "may" or not options:
            options.append(Option(NOBODY, "Nobody"))
        key = yield from choose("hero", f"Who goes in? {wording.rewards_in_words(self.rules, reward.then)}.", options)
        if key != NOBODY:
            self.sent = key
            yield from self.give_all(reward.then)

    def _mishap(self, reward: schema.MishapReward) -> Script[None]:
        if reward.mishap == "injured":
            sheet, carried = self.party.warriors[self.sent], self.party.carried.get(self.sent, ())
            self.finds[self.sent] += yield from roll_injury_outside_a_fight(sheet, carried)
        elif reward.mishap == "killed":
            self.record(EffectKind.GONE, "Never seen again", Fate.KILLED, to=self.sent)
        else:
            text = wording.MISHAPS[reward.mishap].removeprefix("He ").capitalize()
            self.record(EffectKind.MISS, text, amount=1, to=self.sent)

    def _leader(self) -> Mapping[str, WarriorSheet]:
        """The leader by his key, or without him the hero with the best Ld, if there is one."""
        ranked = sorted(self.party.heroes.items(), key=lambda each: (not each[1].is_leader, -each[1].profile["Ld"]))
        return dict(ranked[:1])

    def _passes(self, reward: schema.StatTestReward) -> Script[bool]:
        sheet = self.party.warriors.get(self.sent or next(iter(self._leader()), ""))
        if sheet is None:
            return False
        stat, figure = reward.test, sheet.profile[reward.test]
        dice, most = (TWO_D6, figure) if stat == "Ld" else (D6, highest_passing_roll(figure))
        passed = f"Passed: {wording.rewards_in_words(self.rules, reward.passed)}"
        failed = f"Failed: {wording.rewards_in_words(self.rules, reward.failed)}"
        prompt = f"{sheet.name} tests on {stat} {figure}"
        return not (yield from roll_to_reach(f"test:{stat}", prompt, most + 1, passed, failed, dice))
