"""The shipped rules, with more files dropped in."""

import shutil

from campaigns.rules.data_loader import DataLoader
from campaigns.rules.rulebook import DATA, Rulebook


def rules_with(tmp_path, files):
    folder = shutil.copytree(DATA, tmp_path / "data")
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return Rulebook.model_validate(DataLoader(folder).read())


FILES = {
    "warbands/bog-folk.toml": """
extends = "middenheim"
name = "Bog Folk"
note = "Slow and damp."
grade = "1c"
source = "The Peat Papers"
units.without = ["marksman"]
units.mercenary-captain.cost = 65
units.champion.reminders.fight = ["He fights on in water."]
units.champion.reminders.hiring = ["He brings his own boots."]
units.champion.skill_lists.add = ["bog"]
equipment.mercenary.items = { add = ["peat-spade"], drop = ["bow"] }
variants.hill = { name = "Hill", note = "Drier." }
variants.fen = { name = "Fen", note = "Richer.", starting_gold = 550 }
goods.peat-spade = { name = "Peat spade", category = "melee", price = 4 }
goods.eel-trap = { name = "Eel trap", category = "misc", price = 4, only = ["bog-folk", "dwarf"] }
materials.bog-oak = { name = "Bog oak", multiplier = 2, rarity = 7 }
skill_lists.bog = "Bog"
skills.wader = { name = "Wader", list = "bog", note = "Crosses water." }
traits.damp = { name = "Damp" }
maximums.toad = [4, 4, 4, 4, 4, 4, 4, 4, 4]
names.bog = { teams = ["Eels"], groups = ["The Sunk"], given = ["Mog"], bynames = ["the Wet"] }

[reminders]
founding = ["Pick a marsh."]
hiring = ["Recruits come by punt."]
trading = ["Eels are money."]
before-match = ["Wet the sand."]
fight = ["Mud slows nobody."]
injuries = ["Wounds fester."]
advances = ["Nobody learns to read."]
streets = ["They know the drains."]
""",
    "warbands/ditchers.toml": """
extends = "reikland"
name = "Ditchers"
never_hires = ["halfling"]
equipment.mercenary.items.add = ["peat-spade"]
""",
    "hired-swords/lampman.toml": """
skill_lists.lamps = "Lamps"
skills.lamp-lore = { name = "Lamp Lore", list = "lamps" }

[hired_swords.lampman]
name = "Lampman"
plural = "Lampmen"
hired = true
grade = "1b"
hired_by = ["good"]
not_hired_by = ["witch-hunters"]
cost = 10
rating = 5
profile = [4, 2, 2, 2, 2, 1, 3, 1, 6]
race = "halfling"
skill_lists = ["lamps"]
kits.usual = { name = "His own", items = ["lantern"] }
""",
}
