"""Sample roster files, and reading and importing one."""

from campaigns.rules.rulebook import shipped_rules
from campaigns.services.roster_import import import_team
from pitfighter.transfers.roster_files import parsing
from tests.table import fresh

ROWS = [
    ["Name", "Type", "Count", "XP", "T", "Equipment", "Skills", "Injuries"],
    ["Gérard Half-Ear", "Pit King", 1, 25, 3, "Flail, Light armour", "Dodge", "Chest Wound"],
    ["Jürgen", "Pit Veteran", 1, 14, "", "2x Axe", "", "Old Battle Wound"],
    ["The Eels", "Pursuer", 2, 3, "", "Trident, Net", "", ""],
    ["Lump", "Ogre Pit Fighter", 1, 1, "", "", "", ""],
]


TOOLHEIM = """\
warband: Die Rußbrüder (Pit fighter)
gc: 1,250
shards: 2
equipment: [Sword, 2x Helmet]
mood: sour
heros:
  - hero: Gérard (the elder) (Pit King) [25XP]
    stats: M4, WS5, BS3, S4(6), T3, W1, I4, A2, Ld8, Sv6
    weapons: Flail, Rusty Hook (bent, sharp)
    armour: Light Armor
    rules: Leader, Pit Fighter, Dodge, Lucky Teeth
    injuries: Chestwound, Gout
#  - hero: Nobody (Pit Veteran) [9XP]
  - hero: Jürgen(Veteran) [14XP]
    rules: MISSES NEXT GAME
    injuries: Old battlewound
  - hero: Pip (Water Boy) [2XP]
    stats: M2D6, WS2, BS2, S2, T3, W1, I3, A1, Ld5
  - hero: Lent Lars (Pit Fighter) [1XP]
    hiredsword: true
  - hero: Udo (Pursuer) [6XP]
    skilllists: Combat, Special
henchmen:
  - group: The Eels (2 Pursuers) [3XP]
    weapons: Trident
"""


def as_text(rows, separator=",", end="\n"):
    return end.join(
        separator.join(f'"{cell}"' if separator in str(cell) else str(cell) for cell in row) for row in rows
    )


def read(content, rules=None, **answers):
    return parsing.match_to_rules(
        rules or shipped_rules(), parsing.parse_file(content.encode() if isinstance(content, str) else content), answers
    )


def import_roster(table, reading, name="Sooty"):
    owner = table.player(f"owner-{name}")
    terms = {"name": name, "gold": reading.gold, "colour": "crimson", "emblem": "skull"}
    return fresh(import_team(table.as_organiser(), owner=owner, imported=reading, **terms).team)
