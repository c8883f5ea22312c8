"""Checks every slug that the shipped post-match rules name."""

from campaigns.rules.exploration.chart import CHART, require_known_rewards
from campaigns.rules.rulebook import Rulebook
from campaigns.rules.schema import post_match as schema
from campaigns.rules.slug_checks import require_known


def check_post_match_rules(rules: Rulebook) -> None:
    spells = (spell.slug for lore in rules.lores.values() for spell in lore.spells)
    labels = {"hero", "leader", *rules.tags, *rules.skills, *rules.traits, *rules.gifts, *rules.goods, *spells}
    for rule in rules.post_match_rules.values():
        at = f"post_match_rules.{rule.slug}"
        lists = [each for each in rules.warbands.values() if {each.slug, *each.tags}.intersection(rule.of)]
        units = {slug for each in lists for slug in each.units}
        require_known(f"{at}.of", "tag, skill, trait, gift, spell or item", rule.of, labels)
        if isinstance(rule, schema.Venture):
            require_known(f"{at}.not_with", "rule", rule.not_with, rules.post_match_rules)
        match rule:
            case schema.RewardVenture() | schema.TreasureMapRule():
                require_known_rewards(at, rule.gives, CHART)
            case schema.TradeVenture():
                require_known(f"{at}.bonus_with", "skill", rule.bonus_with, rules.skills)
            case schema.BonusSkillRule():
                require_known(f"{at}.lists", "skill list", rule.lists, rules.skill_lists)
            case schema.ApprenticeRule():
                require_known(f"{at}.master", "tag", [rule.master], labels)
            case schema.AssemblyRule():
                require_known(f"{at}.builder", "tag", [rule.builder], labels)
            case schema.KnighthoodRule():
                require_known(f"{at}.becomes", "unit", [rule.becomes], units)
            case schema.RolledProfileRule():
                require_known(f"{at}.turns_into", "unit", [rule.turns_into], units)
                require_known(at, "equipment list", [rule.equipment], {s for each in lists for s in each.equipment})
            case schema.GodsEyeRule():
                require_known(f"{at}.turns_into", "unit", [rule.turns_into], units)
                require_known(at, "tag or skill", [*rule.score_with, *rule.marks], labels)
                require_known(at, "gift", [*rule.marks.values(), rule.open_mark, *rule.teaches], rules.gifts)
                require_known(f"{at}.teaches", "lore", rule.teaches.values(), rules.lores)
