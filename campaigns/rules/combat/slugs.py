"""The slugs that the referee's code names, and a check of those that the shipped combat rules name."""

from typing import get_args

from campaigns.rules.arena import OBSTACLES
from campaigns.rules.combat.magic.spells import FEARLESS
from campaigns.rules.combat.vocabulary.combat_book import ALIGHT
from campaigns.rules.combat.vocabulary.coverage import combat_entries
from campaigns.rules.combat.vocabulary.fighter_rules import FISTS, NATURAL, attack_key
from campaigns.rules.rulebook import Rulebook, shipped_rules
from campaigns.rules.schema import CombatFigures, Item, Spell
from campaigns.rules.schema.combat import SpecialRule
from campaigns.rules.slug_checks import WARBAND_KINDS, require_known

LOST_HEIRLOOM, DIVING_CHARGE = "lost-heirloom", "diving-charge"
ANIMAL, LARGE, CASTER, MONSTER, SHIELD = "animal", "large", "caster", "monster", "shield"
# Being immune to one of these is also a tag, such as poison-proof.
PROOFS = {each: f"{each}-proof" for each in ("psychology", "poison", "tiring", "slowing")}
ANY_WEAPON = "any"
# One who can fight his own side.
WILD = "wild"
# The tag of a fighter who can destroy a foe's weapon.
BREAKS_WEAPONS = "breaks-weapons"
# A caster of anything but prayers.
WIZARD = "wizard"
# The `thing` of the event that hampers a netted warrior.
NET = "net"


def warband_tag(kind: str) -> str:
    """The tag of everyone in a warband of this kind, such as evil-warband."""
    return f"{kind}-warband"


def check_combat_figures(figures: CombatFigures) -> None:
    require_known("combat.general", "rule", [FISTS, NATURAL, LOST_HEIRLOOM, DIVING_CHARGE], figures.general)
    require_known("combat.falls", "fall", OBSTACLES, figures.falls)


def check_combat_slugs(rules: Rulebook) -> None:
    check_combat_figures(figures := rules.combat)
    require_known("combat.general", "rule", [ALIGHT.removeprefix("general:")], figures.general)
    require_known("traits", "trait", [ANIMAL], rules.traits)
    entries = dict(combat_entries(rules))
    entries |= {f"combat.{slug}": each for slug, each in (*figures.falls.items(), *figures.general.items())}
    written = [(path, rule) for path, entry in entries.items() for rule in entry.combat or ()]
    tags = rules.tags.union(
        ("hero", "leader", "armour", LARGE, CASTER, MONSTER, WIZARD, WILD, *PROOFS.values()),
        map(warband_tag, WARBAND_KINDS),
        *(rules.goods, rules.skills, rules.traits, rules.gifts, rules.lores, rules.monsters),
        *(rule.tags for _, rule in written),
    )
    attacks = (attack_key(rule.attack_name) for _, rule in written if rule.attack_name)
    striking = (entry.slug for entry in entries.values() for rule in entry.combat or () if rule.hits)
    weapons = {*rules.goods, *attacks, *striking, FISTS, NATURAL}
    beside = weapons.union(get_args(SpecialRule), [ANY_WEAPON])
    for path, rule in written:
        named = [*rule.having, *rule.not_having, *rule.against, *rule.not_against, rule.borrows_ld]
        require_known(f"{path}.combat", "tag", named, tags)
        require_known(f"{path}.combat", "weapon", rule.wielding, weapons)
        require_known(f"{path}.combat", "weapon", [*rule.beside, *rule.pairs_with, *rule.spare_hand], beside)
    for path, entry in entries.items():
        for effect in (entry.effects or ()) if isinstance(entry, Spell) else ():
            named = [*effect.having, *effect.not_having, effect.summons]
            require_known(f"{path}.effects", "tag", named, tags | {FEARLESS})
        if isinstance(entry, Item) and entry.weapon:
            require_known(f"{path}.weapon", "weapon", [*entry.weapon.beside, entry.weapon.counts_as], weapons)


check_combat_slugs(shipped_rules())
