"""Rosters typed as a list."""

import io
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.models import Team
from campaigns.rules.refusal import Refusal
from campaigns.rules.roster_import import matching
from campaigns.rules.roster_import.typed_list.reader import read_typed_list
from campaigns.rules.rulebook import shipped_rules
from pitfighter.transfers.roster_files import parsing
from tests.transfers.rosters import read

LEADER = "Witch Hunter Captain\n"
DIARY = "Vampire: sword\n2 Dregs: axe\n\n## Game 2\nVampire: sword, helmet\n2 Dregs: axe"
STORY = "We met at the club on a wet night, and it was a long while before the first of us had a table to play on.\n"


def written(text, **answers):
    return read_typed_list(shipped_rules(), parsing.parse_text(text), answers)


def last(text):
    return written(LEADER + text).entries[-1]


def warriors(text):
    return [(each.name, each.count, each.kind, ", ".join(each.gear)) for each in written(text).entries]


@pytest.mark.parametrize(
    "line",
    [
        "3 Zealots",
        "3x Zealot",
        "3 × zealots (60)",
        "Zealot x3",
        "Zealots 3x",
        "Zealots (3)",
        "Zealots: 3",
        "Three Zealots",
        "2. 3 Zealots 60gc",
        "Zealots (3 x 20 gc)",
        "| 3 | Zealot | 60 |",
        "Ann, Bo & Cy (Zealots)",
        "Zealots 3 4 2 2 3 3 1 3 1 7",
    ],
)
def test_a_count(line):
    assert last(line).count == 3


@pytest.mark.parametrize("line", ["Zealot (20)", "20 Zealot", "Zealot 20 gc", "Zealot #2", "Zealot 2", "4) Zealot"])
def test_a_price_or_a_place_is_no_count(line):
    assert last(line).count == 1


@pytest.mark.parametrize(
    ("text", "gear"),
    [
        ("Zealot w/ sword & shield", ["Sword", "Shield"]),
        ("Zealot: 2 swords", ["Sword", "Sword"]),
        ("Zealot, dual wield axes", ["Axe", "Axe"]),
        ("Zealot - 2H, LA", ["Double-handed weapon", "Light armour"]),
        ("Zealot with a two-handed axe", ["Double-handed weapon"]),
        ("Zealot: crossbow and pistol", ["Crossbow", "Pistol"]),
        ("Zealot: rope and hook, sheild", ["Rope and hook", "Shield"]),
        ("Zealot 20 Sword 10 Axe 5", ["Sword", "Axe"]),
        ("Zealot\n - Dagger (2)\n - Rusty sword (4)", ["Dagger", "Rusty sword"]),
        ("4 Zealots\n - 4 spears\n - 8 daggers", ["Spear", "Dagger", "Dagger"]),
        ("4 Zealots: 2 axes", ["Axe", "Axe"]),
        ("Zealot: axe, ~~bow~~", ["Axe"]),
        ("Zealot: axe\nHe lost his sword in the river", ["Axe"]),
    ],
)
def test_gear(text, gear):
    assert last(text).gear == gear


@pytest.mark.parametrize(
    "text",
    [
        "Old Otto - Zealot",
        "**Old Otto** (Zealot): axe",
        "Old Otto the Zealot",
        "Zealot Old Otto, axe",
        "Zealot (Old Otto)",
        'Zealot: axe\n\nZealot "Old Otto"',
        "\nOld Otto\nZealot",
        "\nOld Otto (3 XP)\nZealot",
        "Zealot\nOld Otto\naxe",
        "\nName: Old Otto\nType: Zealot",
        "Zealots:\n - Old Otto: axe",
    ],
)
def test_a_name(text):
    assert (last(text).name, last(text).kind) == ("Old Otto", "Zealot")


@pytest.mark.parametrize("text", ["Zealot 7xp", "Zealot (Exp: 7)", "Zealot | XP 7 | 20 gc", "Zealot\nExperience: 7"])
def test_xp(text):
    assert last(text).xp == 7


@pytest.mark.parametrize(
    "text",
    [
        "M4 WS3 BS2 S3 T4 W1 I3 A1 Ld7",
        "M: 4, WS: 3, BS: 2, S: 3(4), T: 4, W: 1, I: 3, A: 1, Ld: 7, Sv: 6+",
        "M WS BS S T W I A Ld\n4 3 2 3 4 1 3 1 7",
        "|M|WS|BS|S|T|W|I|A|Ld|\n|-|-|\n|4|3|2|3|4|1|3|1|7|",
        "4/3/2/3/4/1/3/1/7",
    ],
)
def test_a_profile(text):
    assert list(last(f"Zealot\n{text}").profile.values()) == [4, 3, 2, 3, 4, 1, 3, 1, 7]


def test_an_advance_adds_to_the_lists_profile():
    _, sheet = read(f"{LEADER}Zealot: +1 WS").living_groups[-1]
    assert sheet.profile["WS"] == 2 + 1


def test_what_a_weapon_does_is_no_advance():
    assert last("Flagellant: flail (+2 S)").advances == {}


def test_skills_spells_and_injuries():
    priest = last("Priest: Soulfire\nSkills: Pit Fighter, Iron Gut\nMadness (frenzy)")
    assert (priest.rules, priest.injuries) == (["Soulfire", "Pit Fighter", "Iron Gut"], ["Madness (frenzy)"])


def test_pit_fighter_is_a_skill_under_a_warrior_and_a_unit_beside_him():
    assert [each[2] for each in warriors("Pit King\n - Pit Fighter\nPit Fighter\n - flail")] == [
        "Pit King",
        "Pit Fighter",
    ]


def test_a_chat_message():
    assert warriors(
        "[21:04, 03/01/2027] Ann: hi, here is my list: vampire w/ sword, necro and 4 ghouls. thoughts?"
    ) == [
        ("", 1, "Vampire", "Sword"),
        ("", 1, "Necromancer", ""),
        ("", 4, "Ghoul", ""),
    ]


def test_a_forum_post():
    post = "[b]Heroes:[/b]\n[list][*]Boss Snag - axe\n[/list]\n[u]Hired swords[/u]\n[*]Warlock\nStash: 2 bows"
    assert warriors(post) == [("Snag", 1, "Orc Boss", "Axe"), ("", 1, "Warlock", "")]
    assert written(post).stash == ["Bow", "Bow"]


def test_a_list_with_a_heading_that_toolheim_also_has():
    assert warriors("Heros:\n- Vampire\nHenchmen:\n- 2 Ghouls") == [("", 1, "Vampire", ""), ("", 2, "Ghoul", "")]


def test_a_table_without_a_type_column():
    zealots = last("| Warrior | Qty | XP | Cost |\n|-|-|-|-|\n| Zealot | 4 | 2 | 80 |")
    assert (zealots.count, zealots.xp) == (4, 2)


def test_a_workbook_of_costs():
    book = openpyxl.Workbook()
    for row in (["Vampire", 110], [None, "Halberd", 10], ["2 Zombies", 30]):
        book.active.append(row)
    book.save(file := io.BytesIO())
    assert read(file.getvalue()).rating == 25 + 2 * 5


def test_a_group_that_is_armed_in_two_ways_is_two_groups():
    assert warriors("5 Zealots, 2 with spears and 3 with bows") == [
        ("", 2, "Zealot", "Spear"),
        ("", 3, "Zealot", "Bow"),
    ]


def test_like_lines_under_a_groups_heading_are_one_group():
    group = last("Group 1 (3 XP)\nZealot: 2 axes\nZealot: 2 axes")
    assert (group.count, group.xp, group.gear) == (2, 3, ["Axe", "Axe"])


def test_units_and_items_that_the_rules_lack():
    assert warriors("Bog Lord (70)\n + Eel prod (9)\n + Axe (5)\n\n4 Mudlarks (60)") == [
        ("", 1, "Bog Lord", "Eel prod, Axe"),
        ("", 4, "Mudlarks", ""),
    ]


@pytest.mark.parametrize("line", ["Gold: 12", "Treasury 12gc", "12 gc left", "**War chest:** 12 GC", "Stash: 12 gc"])
def test_the_treasury(line):
    assert written(f"Starting gold: 500\n{LEADER}{line}").gold == 12


def test_front_matter():
    team = read("---\ntitle: The Lost Ones\nwarband: Middenheimers\nwyrdstone: 2\n---\nCaptain")
    assert (team.name, team.warband.slug, team.career[0].amount) == ("The Lost Ones", "middenheim", 2)


@pytest.mark.parametrize("slug", shipped_rules().warbands)
def test_every_warband_is_known_by_its_units(slug):
    names = [unit.name for unit in shipped_rules().warbands[slug].units.values()]
    assert [each.kind for each in written("\n".join(f"1x {name}" for name in names)).entries] == names


def test_warbands_that_fit_as_well_are_named():
    team = read("Captain\n2 Champions\n2 Youngbloods\n3 Swordsmen")
    assert team.warband.slug == "reikland"
    assert "could as well be" in " ".join(team.notes)


def test_an_enemy_is_not_the_warband():
    assert read("Vampire\nHatred (Witch Hunters)").warband.slug == "undead"


def test_a_title_is_not_a_warrior():
    assert warriors(f"Witch Hunters\n{LEADER}") == [("", 1, "Witch Hunter Captain", "")]


def test_choosing_another_warband_reads_the_text_again():
    assert written("Captain\n2 Warriors", warband="kislevites").entries[0].kind == "Druzhina Captain"


def test_a_few_shared_units_do_not_make_a_warband():
    assert read("Bog Lord: axe\n2 Eel Wives: net\n3 Mudlarks: sling\n2 Zombies").warband.slug == "as-written"


def test_what_is_not_used_is_shown():
    text = f"{LEADER}Zealot: axe - he is the one in red\nZealot (dead)\nTotal: 85\nBring dice on Friday"
    assert written(text).unused == [
        (2, "he is the one in red"),
        (3, "Zealot (dead)"),
        (4, "Total: 85"),
        (5, "Bring dice on Friday"),
    ]


def test_a_tally_or_a_plan_changes_nothing():
    text = "Vampire\nGames: 3\nSkills: Combat, Speed\nDreg\nBuy a Warlock"
    assert [(each.kind, each.rules) for each in written(text).entries] == [("Vampire", []), ("Dreg", [])]


def test_a_unit_in_the_words_of_a_rule_is_no_warrior():
    assert warriors("Vampire\nLeader: all near the Vampire may use his Ld; Sword; Helmet") == [
        ("", 1, "Vampire", "Sword, Helmet")
    ]


def test_a_plural_with_no_count_is_pointed_out():
    assert "Line 2 does not say how many Zealots: one came in." in read(f"{LEADER}Zealots (60)").notes


def test_a_list_is_found_inside_a_story():
    text = f"Fear The Ghouls\n{STORY * 2}\nVampire: sword\nDreg: axe\n2 Zombies\n\n{STORY * 2}\nWishlist\nDire Wolf"
    assert [each[2] for each in warriors(text)] == ["Vampire", "Dreg", "Zombie"]


def zipped(name, content="x"):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (DIARY, "The Vampire on line 1 comes again on line 5.*only the one list"),
        ("Bog Lord: axe\n2 Mudlarks: bow\n" * 2, "The Bog Lord on line 1 comes again on line 3"),
        ("The vampire pushed a zombie into the street.\nI killed 3 ghouls.", "does not look like a roster"),
        ("Shopping\n2 eggs\n3 Apples (20)", "does not look like a roster"),
        (zipped("Team.ros"), "BattleScribe.*as text"),
        ('<?xml version="1.0"?>\n<roster id="1">', "BattleScribe.*as text"),
        ('{"roster": {"forces": []}}', "New Recruit.*as text"),
        ('{"heroes": []}', "another app's.*paste"),
        ('[{"name": "Odo"}]', "another app's.*paste"),
        (b"%PDF-1.7", "PDF.*paste"),
        (zipped("word/document.xml"), "document.*paste"),
        (r"{\rtf1 Vampire}", "document.*paste"),
        (zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "Save it as CSV or xlsx"),
        ("<!DOCTYPE html><p>Vampire", "web page.*paste"),
        (b"\x89PNG\r\n", "picture.*Type the list"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_refusal_says_what_to_do(content, message):
    with pytest.raises(Refusal, match=message):
        read(content)


def test_a_pasted_list_is_previewed_and_brought_in(visit, table):
    phone, url = visit(table.player("Ida")), reverse("import_team", args=[table.campaign.slug])
    preview = phone.post(url, {"pasted": "Vampire: sword\n2 Dregs\nIt is <script>wet</script> out"})
    assert "It is &lt;script&gt;wet&lt;/script&gt; out" in preview.text
    phone.form(preview, "import").send(name="Night Out", bring_in="yes")
    assert Team.objects.get(name="Night Out").warriors.count() == 3


def test_a_refused_file_comes_back_as_text_to_cut_down(visit, table):
    url = reverse("import_team", args=[table.campaign.slug])
    page = visit(table.player("Ida")).post(url, {"file": SimpleUploadedFile("diary.md", DIARY.encode())})
    assert page.context["form"]["pasted"].value() == DIARY


@pytest.mark.parametrize(
    ("text", "kind", "is_hired"),
    [
        ("Mercenary Captain\n2 Warriors\nWitch Hunter", "Witch Hunter", True),
        ("Witch Hunter Captain\n2 Zealots\nWitch Hunter", "Witch Hunter", False),
        ("Witch Hunter Captain\n2 Zealots\nHired swords:\nWitch Hunter", "Witch Hunter", True),
        ("Witch Hunter Captain\n2 Zealots\nWarrior Priest", "Warrior-Priest", False),
        ("Mercenary Captain\n2 Warriors\nJohann the Knife", "Johann the Knife", True),
        ("Mercenary Captain\n2 Warriors\nHired swords:\nAenur", "Aenur, the Sword of Twilight", True),
        ("Mercenary Captain\n2 Warriors\nNicodemus, Champion", "Champion", False),
        ("Moot Elder\n2 Halfling Warriors\nThief: sword", "Halfling Thief", False),
        ("Grand Vizier: sword\n3 Djinn: axe\nThief: sword", "Thief", False),
    ],
)
def test_a_hired_sword_is_told_from_a_lists_own_unit(text, kind, is_hired):
    unit = matching.match_roster(shipped_rules(), written(text)).groups[-1].unit
    assert (unit.name, unit.hired) == (kind, is_hired)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Marauder Chieftain\n5 marauders", "Chaos Marauder"),
        ("Marauder Chieftain\nseer - spear", "Seer of Chaos Undivided"),
        ("Marauder Chieftain\nSeer of Tchar", "Seer of Tchar"),
        ("Skink Priest\nKrox - 200", "Kroxigor"),
        ("Pirate Captain\n1 Bosun", "Boatswain"),
        ("Night Gobbos\n\nBig Boss\n2 Fanatics\nGitz - Squig Herder - squig prodder", "Squig Herder"),
    ],
)
def test_what_players_call_a_unit(text, kind):
    assert written(text).entries[-1].kind == kind


@pytest.mark.parametrize(("typed", "item"), [("cutlass", "Sword"), ("bone helmet", "Helmet"), ("cloak", "cloak")])
def test_what_players_call_an_item(typed, item):
    (captain,) = read(f"Pirate Captain: {typed}").groups
    assert item in [each.item.name for each in captain.members[0].gear]


def test_a_form_with_its_stash_above_the_warriors():
    team = written("Name: The Blades\nStash: 22 gc\n\nName: Malekar\nType: High Born\nEquipment: Sword")
    assert (team.name, team.gold, [each.name for each in team.entries]) == ("The Blades", 22, ["Malekar"])


def test_a_title_loses_its_quotes():
    assert written('Tileans (Trantio)\n"I Lupi"\n\nCaptain Lorenzo\nChampion Bruno').name == "I Lupi"


@pytest.mark.parametrize(
    "text",
    [
        "Zealots (3 men): spears",
        "zealots - 3 models - spears",
        "Zealots 1-3",
        "Zealots: Ann, Bo, Cy - spears",
        "Zealot (spear, shield) x3",
        "Zealot with spear x3",
        "Zealot (3 groups of 1)",
        "\nName: The Mob\nNumber: 3\nType: Zealots",
    ],
)
def test_a_count_that_is_not_beside_the_unit(text):
    assert [each.count for each in written(LEADER + text).entries] == [1, 3]


def test_a_count_after_a_name_that_is_its_own_plural():
    assert written("Magister\nBrethren 3").entries[-1].count == 3


@pytest.mark.parametrize(
    ("text", "gear"),
    [
        ("Zealot has a spear", ["Spear"]),
        ("20 Zealot\n 10 sword", ["Sword"]),
        ("2. Zealot\n  a. Spear\n  b. Shield", ["Spear", "Shield"]),
        ("<p>Zealot<br>Spear<br>Helmt</p>", ["Spear", "Helmet"]),
        ("Zealot: spear\n\nWeapon notes\nHalberd: +1 S", ["Spear"]),
        ("Flagelant Otto: flail", ["Flail"]),
    ],
)
def test_he_gets_his_own_gear_and_no_more(text, gear):
    assert [each.gear for each in written(LEADER + text).entries] == [[], gear]


def test_the_rest_of_a_group():
    assert warriors(LEADER + "3 Zealots: one with a spear, the rest with bows")[1:] == [
        ("", 1, "Zealot", "Spear"),
        ("", 2, "Zealot", "Bow"),
    ]


def test_a_unit_in_a_nickname_is_no_warrior():
    assert warriors("Druzhina Captain\nIvan the Bear, Esaul: axe")[1:] == [("Ivan the Bear", 1, "Esaul", "Axe")]


def test_a_title_that_ends_in_a_unit_is_no_warrior():
    assert [each.kind for each in written("Cult of the Possessed\nMagister\nMutant").entries] == ["Magister", "Mutant"]


def test_a_table_of_profiles_below_the_list():
    team = written("Vampire: sword\n2 Dregs: axe\n\nVampire 6 5 4 4 4 2 5 2 8\nDregs 4 3 2 3 3 1 3 1 7")
    assert [(each.count, each.profile["WS"]) for each in team.entries] == [(1, 5), (2, 3)]


def test_xp_in_a_column_after_the_profile():
    headings = "Unit Name | M | WS | BS | S | T | W | I | A | Ld | Exp\n"
    assert written(headings + "Vampire | 6 | 4 | 4 | 4 | 4 | 2 | 5 | 2 | 8 | 24").entries[0].xp == 24


@pytest.mark.parametrize(
    ("line", "gold"),
    [("Rating 60, 31 gc", 31), ("31 gc and 2 wyrdstone in the stash", 31), ("Rating 60, 498 gc", None)],
)
def test_gold_beside_the_teams_other_figures(line, gold):
    assert written(f"{LEADER}2 Zealots\n\n{line}").gold == gold


def test_a_list_of_warbands_is_no_roster():
    with pytest.raises(Refusal, match="does not look like a roster"):
        written("- Cult of the Possessed\n- Undead\n\n- Carnival of Chaos\n- Beastmen Raiders")


def test_a_team_file_under_a_comment_is_no_list():
    with pytest.raises(Refusal, match="JSON breaks at line 1"):
        parsing.parse_text('// saved\n{"format": "pitfighter-team",\n"name": "Vampire"}')


@pytest.mark.parametrize("words", ["ditto", "same as Hans", "the same as above"])
def test_the_same_gear_as_another(words):
    assert last(f"Witch Hunter Hans: axe, bow\nWitch Hunter: {words}").gear == ["Axe", "Bow"]


def test_the_same_gear_as_a_group_is_one_mans():
    assert last("3 Zealots: 3 spears\nWitch Hunter: axe\n2 Flagellants: same as the Zealots").gear == ["Spear"]


def test_gear_on_the_henchmens_heading_is_for_all_who_can_carry_it():
    team = written(LEADER + "Henchmen (all with axes):\n2 Zealots: bow\n2 Warhounds")
    assert [each.gear for each in team.entries] == [[], ["Axe", "Bow"], []]


@pytest.mark.parametrize(
    ("text", "gear"),
    [
        ("Zealot: axe\nLucky charm | It can stop the first blow that he takes in a game.", ["Axe", "Lucky charm"]),
        ("Zealot: axe\nAxe: it is good against those who are in armour.", ["Axe"]),
        ("Zealot\nDagger; it is no good if he has none.; Spear", ["Dagger", "Spear"]),
        ("Zealot: flail\nRules: Two-handed\nMelee: Flail", ["Flail"]),
        ("Zealot: club, mace or hammer · shield", ["Hammer", "Shield"]),
        ("Zealot: sword (gromril sword)", ["Gromril sword"]),
        ("Zealot: great axe", ["Double-handed weapon"]),
        ("2 Zealots + 2 axes", ["Axe"]),
        ("2 Flagellants: 2 flails", ["Flail"]),
        ("Zealot\nXP: 2 · Weapons/Armour: axe", ["Axe"]),
        (f"Zealot: axe\n\n{STORY}\nEquipment\nShield", ["Axe", "Shield"]),
        (f"## Zealot: axe\n\n{STORY}\nShield", ["Axe", "Shield"]),
    ],
)
def test_gear_among_other_words(text, gear):
    assert last(text).gear == gear


def test_a_marauders_great_axe_is_his_own():
    assert written("Marauder Chieftain: great axe").entries[0].gear == ["Great axe"]


def test_two_that_may_count_the_man_or_his_weapon_is_pointed_out():
    note = "Line 2 was read as one Zealot with two of Sword, and not as two men."
    assert note in written(LEADER + "Zealot w/ sword x 2").notes


@pytest.mark.parametrize("rule", ["Third Arm", "Scaly Tail", "Marsh Spell"])
def test_an_unlisted_mutation_or_spell_is_no_item(rule):
    assert last(f"Zealot: axe, {rule}").rules == [rule]


def test_rules_in_brackets_are_no_name():
    assert last("Zealot (Sly, Quick Temper): axe").rules == ["Sly", "Quick Temper"]


def test_a_remark_in_brackets_does_not_hide_a_warrior():
    assert warriors("Bog Lord: axe\nMudlarks x3 (life is cheap for them): bow")[1] == ("", 3, "Mudlarks", "Bow")


def test_a_skill_with_its_rule_is_no_hired_sword():
    assert warriors("Mercenary Captain\nHunter | He can fire on each turn") == [("", 1, "Mercenary Captain", "")]


def test_names_that_are_cut_short():
    team = written("Otto (Captn): axe\nUlf (Champ): axe\nPip (Young): axe\nKarl (Warr): axe")
    assert [each.kind for each in team.entries] == ["Mercenary Captain", "Champion", "Youngblood", "Warrior"]


@pytest.mark.parametrize("title", ["The Sooty Few 12-3", "The Sooty Few (40)", "The Sooty Few x2"])
def test_a_title_with_numbers_is_no_warrior(title):
    assert warriors(f"{title}\n{LEADER}") == [("", 1, "Witch Hunter Captain", "")]


def test_a_form_with_a_line_for_each_name_and_figure():
    team = written("GOLD\n9 gc\nHEROES\nOtto\nVAMPIRE\nEXP\n23\nEQUIPMENT\nAxe\nPip\nDREG\nEXP\n2")
    assert (team.gold, [(each.name, each.xp, each.gear) for each in team.entries]) == (
        9,
        [("Otto", 23, ["Axe"]), ("Pip", 2, [])],
    )


@pytest.mark.parametrize("size", ["60 gc (3 models)", "3 warriors"])
def test_a_groups_size_on_the_line_below(size):
    assert [each.count for each in written(f"{LEADER}Zealots\n{size}").entries] == [1, 3]


def test_a_table_of_profiles_by_name_below_an_unknown_list():
    team = written("Odo (Bog Lord): axe\n2 Mudlarks: bow\n\nOdo 4 5 4 4 4 2 5 2 8\nMudlarks 4 3 2 3 3 1 3 1 7")
    assert [each.profile["WS"] for each in team.entries] == [5, 3]


def test_a_list_builders_text():
    text = "Vampire (25 Warband Rating, 120 pts)\nSelections: 22x Experience, Axe\nModel: Vampire\n"
    (vampire,) = written(text + "Model M WS BS S T W I A LD Ref\nVampire 6 5 4 4 4 2 5 2 8").entries
    assert (vampire.xp, vampire.gear, vampire.profile["WS"]) == (22, ["Axe"], 5)


def test_a_profile_in_an_html_table():
    cells = "".join(f"<td>{figure}</td>" for figure in (4, 3, 2, 3, 4, 1, 3, 1, 7))
    assert last(f'Zealot\n<tbody><tr><td class="row"></td>{cells}</tr></tbody>').profile["T"] == 4


def test_a_form_that_calls_a_group_by_its_unit():
    assert [each.count for each in written("Vampire\nGroup 1 - Zombie\nZOMBIE\nExp 0\n3 warriors").entries] == [1, 3]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Zealot: axe\nThe flagellants have whips and bows", "Line 3: Bow went to Zealot, but “flagellants” was not"),
        ("Zealot: axe. The rest: spears", "Line 2: Spear went to Zealot, but “The rest” was not"),
        ("4 Zealots, half with bows", "Line 2: Bow went to Zealot, but “half” was not"),
        ("Zealot: lost his sword", "Line 2: Sword went to Zealot, but “lost” was not"),
        ("2 Zealots and 2 Flagellants, all with axes", "Line 2 names several warriors."),
        ("2 Zealots\n2 Flagellants\nAll with axes", "Line 4: Axe went only to Flagellant"),
        ("3 Zealots: 2 spears, 1 halberd", "Zealot: “2 spears” was taken for two each."),
        ("3 Zealots: 2 spears, 1 halberd", "Zealot: “1 halberd” was taken for one each."),
    ],
)
def test_gear_that_may_be_somebody_elses_is_pointed_out(text, note):
    assert note in " ".join(read(LEADER + text).notes)


def test_a_plain_list_has_no_notes():
    assert written(f"{LEADER}Zealot (he is the red one): axe\n3 Flagellants with 3 flails").notes == []


def test_words_that_lead_to_gear_are_no_item():
    assert last("4 Zealots, half with bows").gear == ["Bow"]


def test_a_count_in_a_sentence_before_a_unit_that_is_its_own_plural():
    assert warriors("Assassin Adept with a sword. Then 5 verminkin with clubs")[1:] == [("", 5, "Verminkin", "Club")]


def test_a_remark_on_their_gear_does_not_hide_a_group():
    assert last("Flagellant with a flail, 3 Zealots with bows but no swords").count == 3


def test_an_unlisted_unit_with_his_gear_is_not_the_next_warriors_name():
    assert warriors("Bog Lord with axe, Vampire with sword, 2 Dregs")[:2] == [
        ("", 1, "Bog Lord", "Axe"),
        ("", 1, "Vampire", "Sword"),
    ]


@pytest.mark.parametrize("item", ["Weeping blades", "Poison daggers"])
def test_two_of_a_weapon_that_is_sold_as_a_pair_is_one_pair(item):
    assert last(f"Zealot: 2 {item}").gear == [item]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_that_ends_in_the_middle_of_a_letter(encoding):
    with pytest.raises(Refusal, match="cut short"):
        read("Vampire Gérard: axe\nDreg Zoë".encode(encoding)[:-1])


def test_ditto_said_many_times_copies_once():
    assert last("Zealot: axe\n" + "Zealot: ditto, ditto\n" * 3).gear == ["Axe"]
