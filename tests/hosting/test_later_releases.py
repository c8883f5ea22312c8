"""Each test changes a copy of the source as a later release might, and has that copy open every release's data."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from campaigns.rules.rulebook import shipped_rules

pytestmark = [pytest.mark.server, pytest.mark.database]
ROOT = Path(__file__).parents[2]
FROZEN = {"migrations", "upgrades"}
LATER_LIST = """
name = "Later {slug}"
starting_gold = 450
fewest = 3
most = 9

[units.skipper]
name = "Later Skipper"
plural = "Later Skippers"
hero = true
leader = true
most = 1
cost = 99
profile = [4, 4, 4, 3, 3, 1, 4, 1, 8]
race = "human"
equipment = "cabin"

[units.deckhand]
name = "Later Deckhand"
plural = "Later Deckhands"
cost = 99
most = 0
profile = [4, 3, 3, 3, 3, 1, 3, 1, 7]
race = "human"

[equipment.cabin]
name = "Cabin"
items = ["boat-hook"]
"""
LATER_UNIT = """
name = "Later"
plural = "Later"
cost = 99
most = 0
profile = [1, 1, 1, 1, 1, 1, 1, 1, 1]
race = "human"
"""


class Source:
    def __init__(self, folder, migrated_sqlite):
        self.folder = folder
        # Compiled modules come too, so that only those that change are compiled again. Half-written ones do not.
        for name in ("campaigns", "wagers", "pitfighter", "templates", "static", "tests"):
            shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("*.pyc.*"))
        (folder / ".database_cache").mkdir()
        shutil.copy(migrated_sqlite, folder / ".database_cache")
        shutil.copy(ROOT / "pyproject.toml", folder)

    @property
    def files(self):
        """All that a later release may change."""
        found = (file for ending in ("py", "toml", "html") for file in self.folder.rglob(f"*.{ending}"))
        return [file for file in found if FROZEN.isdisjoint(file.relative_to(self.folder).parts[:-1])]

    def change(self, pattern, replacement, only="*"):
        """Wherever it is found, so that moving a module does not outdate a test."""
        changes = 0
        for file in (each for each in self.files if each.match(only) and each.name != Path(__file__).name):
            text, count = re.subn(pattern, replacement, file.read_text(), flags=re.MULTILINE)
            if count:
                file.write_text(text)
            changes += count
        assert changes, f"Nothing matches {pattern}"

    def add(self, name, text):
        with (self.folder / "campaigns/rules/data" / name).open("a") as file:
            file.write(text)

    def assert_opens_every_release(self):
        environment = os.environ | {"PYTHONPATH": str(self.folder)}
        if environment.get("TEST_DATABASE_URL"):
            environment["TEST_DATABASE_URL"] += f"_later_{os.getpid()}"
        command = [sys.executable, "-m", "pytest", "-qx", "--tb=short", "-m", "", "tests/hosting/test_releases.py"]
        result = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture
def source(tmp_path, migrated_sqlite):
    return Source(tmp_path, migrated_sqlite)


def test_renaming_every_service(source):
    service = re.compile(r"^(@service.*\ndef )(\w+)", re.MULTILINE)
    for file in source.files:
        text = file.read_text()
        # Callers go on using the old names.
        old_names = "".join(f"{name} = renamed_{name}\n" for _, name in service.findall(text))
        if old_names:
            file.write_text(service.sub(r"\1renamed_\2", text) + old_names)
    source.assert_opens_every_release()


def test_shipping_entries_with_the_slugs_of_campaigns_own(source):
    for slug in sorted({"pirates", "sea-wolves"} - shipped_rules().warbands.keys()):
        source.add(f"warbands/{slug}.toml", LATER_LIST.format(slug=slug))
    source.add("warbands/undead.toml", f'\n[units.warrior]{LATER_UNIT}\n[equipment.mercenary]\nname = "Later"\n')
    source.add("hired-swords.toml", f"\n[hired_swords.harpooner]{LATER_UNIT}hired = true\n")
    source.add("hired-swords.toml", 'kits.usual = { name = "Later", items = ["sword"] }\n')
    spells = ", ".join(f'{{ name = "Later {number}", difficulty = 2 }}' for number in range(6))
    source.add("magic.toml", f'\n[lores.shanties]\nname = "Later"\nspells = [{spells}]\n')
    for table, entry in [
        ("goods", 'boat-hook = { name = "Later", category = "armour", price = 99, barred = ["skipper"] }'),
        ("goods", 'dag = { name = "Later", category = "helmet", price = 99 }'),
        ("skill_lists", 'seafaring = "Later"'),
        ("skills", 'sea-legs = { name = "Later", list = "combat" }'),
        ("traits", 'slippery = { name = "Later" }'),
        ("maximums", "merfolk = [1, 1, 1, 1, 1, 1, 1, 1, 1]"),
        ("gift_tables", 'tattoos = "Later"'),
        ("gifts", 'anchor = { name = "Later", table = "mutations", price = 99 }'),
        ("monsters", 'kraken = { name = "Later", profile = [1, 1, 1, 1, 1, 1, 1, 1, 1] }'),
    ]:
        if entry.split()[0] not in getattr(shipped_rules(), table):
            source.add("later.toml", f"{table}.{entry}\n")
    source.assert_opens_every_release()


def test_changing_the_5th_editions_figures_and_the_trackers_words(source):
    for name, figure in (
        ("crowd_dc", 25),
        ("opponent_dc", 2),
        ("stake", 75),
        ("temporary_hp_die", 2),
        ("size_up_die", 2),
    ):
        source.change(rf"^{name} = \d+", f"{name} = {figure}", only="constants.toml")
    source.change(r'f"wounds \{victim.name\}"', 'f"draws blood from {victim.name}"')
    source.change(r'f"takes \{victim.name\} out"', 'f"fells {victim.name}"')
    source.assert_opens_every_release()


def test_correcting_the_calculators(source):
    source.change(r"table\.competing\)", "table.competing + 1)")
    source.change(r"figures\.winners_bonus \* won", "2 * figures.winners_bonus * won")
    source.change(r"stake \* odds\.returned // odds\.staked", r"1 + \g<0>")
    source.change(r"return listed // 2", "return listed // 3")
    source.assert_opens_every_release()


def test_renaming_a_column(source):
    source.change(r"\blisted_price(?=\b|__)", "list_price")
    # The file's format keeps its name for it.
    source.change(r"\blist_price\b", "listed_price", only="campaign_file/tables.py")
    source.change(
        r"^TABLES = \{(?s:.*?)^\}\n",
        r'\g<0>TABLES["gear"].renamed["listed_price"] = "list_price"\n',
        only="campaign_file/tables.py",
    )
    latest = max((source.folder / "campaigns/migrations").glob("0*.py"))
    latest.with_name("9999_rename.py").write_text(
        "from django.db import migrations\n"
        "class Migration(migrations.Migration):\n"
        f"    dependencies = [('campaigns', '{latest.stem}')]\n"
        "    operations = [migrations.RenameField('gear', 'listed_price', 'list_price')]\n"
    )
    source.assert_opens_every_release()


def test_changing_defaults(source):
    source.change(r"^(    dies_on: .*) = 2$", r"\1 = 3")
    source.change(r"^(    upkeep: Gold) = 0$", r"\1 = 7")
    source.change(r"^(    price_times: Positive) = 1$", r"\1 = 2")
    source.change(r"^(    winnings_bonus: int) = 0$", r"\1 = 4")
    source.change(r"^(    proficiency: Bonus \| None) = None$", r"\1 = 9")
    source.change(r"^(    drunk: bool) = False$", r"\1 = True")
    source.assert_opens_every_release()


def test_reordering_every_lore(source):
    spell = r"    \{ .*difficulty.*\n(?:(?:     |    \]).*\n)*"
    source.change(f"^({spell})((?:{spell}){{5}})", r"\2\1", only="magic.toml")
    source.assert_opens_every_release()


def test_adding_a_roll_to_a_script_in_each_game(source):
    source.change(
        r"^( +)needed = ALWAYS if hit\.outright",
        r'\1yield from roll_at_least("omen", "An omen", 6, "Yes", "No")\n\g<0>',
    )
    source.change(
        r"^    while not fighter\.hp:\n", r'\g<0>        yield from ask_die(fighter, "gasp", "A last gasp", 20)\n'
    )
    source.change(r"rules\.rolls import BonusRoll, BoutScript, ask_all,", r"\g<0> ask_die,")
    source.assert_opens_every_release()
