"""Ratings here are 5 for each warrior (20 if large, 22 for the hired Pit Fighter) plus his XP."""

import io
import json
import re
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from campaigns.models import Team
from campaigns.rules.refusal import Refusal
from campaigns.services import gear, hiring, teams
from pitfighter.transfers import team_export
from tests.factories import group, hero, king
from tests.table import Table, carried, gold, roster, sheet, warrior
from tests.transfers.oversized import workbook
from tests.transfers.rosters import ROWS, TOOLHEIM, as_text, import_roster, read


def as_workbook(rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = "Read me first"
    sheet = book.create_sheet("Roster")
    for row in rows:
        sheet.append([None, *row])
    book.save(out)
    return out.getvalue()


def test_a_clean_table():
    summary = read(as_text(ROWS)).summary()
    assert summary["warband"] == "Pit Fighters"
    assert summary["rating"] == 30 + 19 + 2 * 8 + 21
    assert summary["warriors"][2] == {"name": "The Eels", "unit": "Pursuer", "count": 2, "xp": 3}


HEADINGS = [" warrior ", "UNIT", "Qty", "Exp.", "Toughness", "Weapons", "Special rules", "Scars"]


@pytest.mark.parametrize(
    "content",
    [
        as_text(ROWS, ";", "\r\n").encode("cp1252"),
        as_text(ROWS, "\t", "\r\n").encode("utf-16"),
        as_text(ROWS, end="\r").encode("utf-8-sig"),
        as_text([["sep=;"], ["Soot, week 6", ""], [], HEADINGS, *ROWS[1:3], ["", ""], *ROWS[3:], []], ";"),
        as_text([ROWS[0], *([a, b.upper() + "S", c, f"{d},0", *rest] for a, b, c, d, *rest in ROWS[1:])]),
        as_text([row[::-1] for row in ROWS]).replace("2x Axe", "Axe x2"),
        as_workbook([["Soot"], [], *ROWS]),
    ],
    ids=["windows", "pasted", "mac", "title-and-blanks", "capitals-and-decimals", "backwards", "xlsx"],
)
def test_a_table_as_people_save_it_reads_the_same(content):
    clean, saved = read(as_text(ROWS)), read(content)
    assert saved.summary() == clean.summary()
    assert saved.groups == clean.groups


def test_a_formula_reads_as_its_saved_result_even_a_blank_one():
    content = as_workbook([*ROWS, ["Odd", "Pursuer", '=IF(1,"",2)', "=1+2"], ["Total", None, "=SUM(D2:D6)"]])
    with zipfile.ZipFile(io.BytesIO(content)) as uncalculated, zipfile.ZipFile(saved := io.BytesIO(), "w") as worked:
        for part in uncalculated.namelist():
            xml = re.sub(rb"<f>1\+2</f><v ?(/>|></v>)", b"<f>1+2</f><v>3</v>", uncalculated.read(part))
            worked.writestr(part, xml.replace(b"><f>IF", b' t="str"><f>IF'))
    assert read(saved.getvalue()).summary()["warriors"][-1] == {"name": "Odd", "unit": "Pursuer", "count": 1, "xp": 3}


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("No.,Name,Type\n1,A,Pit King\n2,B,Pursuer", "read as row numbers"),
        ("Name,Type,No.\nA,Pit King,1\nB,Pursuer,2", "read as group sizes"),
        ("Name,Type\nA,Pit King\nB,0 Pursuers", "B has nobody in it"),
    ],
)
def test_a_count_that_could_be_read_another_way_is_noted(text, note):
    assert note in " ".join(read(text).notes)


def test_a_formula_with_no_result_does_no_harm_where_nothing_is_read():
    rows = [["=A9"], ["Rating", "=1+1"], [*ROWS[0], "Cost"], *ROWS[1:], [*[None] * 8, "=1", "=2"]]
    assert read(as_workbook(rows)).groups == read(as_text(ROWS)).groups


@pytest.mark.parametrize("name", ["Devi 👩‍🔬 ✅", "Мота", "纺辝弊", "Ægir “Øl” Ñ"])
def test_a_name_in_any_script_is_kept(name):
    assert read(f"Name,Type\n{name},Pit King").groups[0].name == name


def test_a_unit_with_no_price_takes_no_free_recruits(table):
    team = import_roster(table, read("Name,Type,Count\nKing,Pit King,1\nRats,Sewer Rat,2"))
    with pytest.raises(Refusal, match="at most 0"):
        hiring.reinforce(table.by(team), team=team, group=warrior("Rats 1").group)


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Name,Type\nA,Pit King\nB,3 Pursuers\nC,Pit Fighter x2", [1, 3, 2]),
        ("Name,Type,#\nA,Pit King,1\nB,Pursuer,3\nC,Pit Fighter,2", [1, 3, 2]),
        ("No.,Name,Type\n1,A,Pit King\n2,B,Pit Veteran\n3,C,Pursuer", [1, 1, 1]),
        ("No.,Name,Type\n1,A,Pit King\n2,B,Pursuer", [1, 1]),
        ("#,Name,Type\nHeroes\n1,A,Pit King\nHenchmen\n1,B,Pursuer\n2,C,Pursuer", [1, 1, 1]),
        ("Name,Type,No.\nA,Pit King,1\nB,Pit Veteran,2\nC,Pursuer,4\nD,Pursuer,5", [1, 1, 1, 1]),
        ("Name,Type,No.\nA,Pit King,1\nB,Pursuer,2\nC,Pit Fighter,3", [1, 2, 3]),
        ("Name,Type,Number\nA,Pit King,\nB,Pursuer,1\nC,Pursuer,3\nD,Pit Fighter,4", [1, 1, 3, 4]),
        ("Name,Type,Count\nA,Pit King,1\nB,Pursuer,0\nC,0 Pursuers,", [1]),
        ("henchmen:\n - group: A (0 Pursuers) [4XP]\n - group: B (2 Pursuers)", [2]),
        ("Name,Type,Qty\nGold,Pit King\nWarband,Pursuer,3\nTeam,Ash Dogs\nWarband,Pit Fighters", [1, 3]),
        ("Number,Name,Type,Qty\n1,A,Pit King,\n2,B,Pursuer,3", [1, 3]),
        ("Name,Type,Status\nA,Pit King,ok\nB,Pit Veteran,Dead\nRating,25", [1]),
        ("henchmen:\n - group: A (Pursuers x3) (4XP)\n - group: B (2Pursuers) 4 XP", [3, 2]),
    ],
)
def test_a_groups_size_is_read_however_it_is_written(text, counts):
    assert [each["count"] for each in read(text).summary()["warriors"]] == counts


def test_labels_side_by_side_are_read_and_any_other_row_is_named():
    reading = read("Team,Dogs,,Gold in hand:,140,Shards: 2\nPlayer,Bob\nName,Type\nA,Pit King\nWarband rating,,99")
    assert reading.name == "Dogs"
    assert reading.gold == 140
    assert reading.career[0].amount == 2
    assert reading.notes[-2:] == [
        "The file gives a rating of 99, and what was read comes to 25.",
        "This row above the headings was not read: “Player, Bob”.",
    ]


@pytest.mark.parametrize(
    ("count", "gear", "each"),
    [
        (1, "Sword and shield", ["sword", "shield"]),
        (1, "Rope & hook; Two swords", ["rope-hook", "sword", "sword"]),
        (1, "Two handed weapon", ["double-handed-weapon"]),
        (3, "3x Trident; 2x Sword", ["trident", "sword", "sword"]),
    ],
)
def test_gear_is_read_as_people_list_it(count, gear, each):
    (party,) = read(f"Name,Type,Count,Gear\nA,Pursuer,{count},{gear}").groups
    assert [piece.item.slug for piece in party.members[0].gear if not piece.free] == each


def test_a_hero_of_a_list_that_the_app_lacks_is_not_taken_for_a_hired_sword():
    (party,) = read("warband: X (Fimir)\nheros:\n - hero: B (Warlock) [4XP]\n   rules: Wizard").groups
    assert party.unit.hero is True
    assert party.members[0].career[1].text == "Wizard"


def test_correcting_the_warband_matches_the_warriors_afresh():
    text = "Warband,The Dogs\nName,Type\nA,Pit King"
    answers = {key: each.taken_for for key, each in read(text).questions.items()} | {"warband": "pit-fighters"}
    assert read(text, **answers).groups[0].unit.slug == "pit-king"


def test_a_toolheim_file_comes_in_with_its_own_profiles_and_nothing_dropped(table):
    reading = read(TOOLHEIM)
    assert set(reading.notes) == {
        "“Lucky Teeth” is not in these rules, and comes in as written.",
        "“Gout” is not in these rules, and comes in as written.",
        "“Rusty Hook (bent, sharp)” is not in these rules, and comes in as written.",
        "“Veteran” was taken for Pit Veteran.",
        "“Water Boy” is not in these rules, and comes in as written.",
        "“mood: sour” has no place on a roster here, and was left out.",
        "Udo is among the heroes, so was taken for a Pursuer who became one.",
    }
    team = import_roster(table, reading)
    cards, king_ = roster(team), sheet("Gérard (the elder)")
    assert reading.name == "Die Rußbrüder"
    assert gold(team) == 1250
    assert cards.shard_count == 2
    assert len(cards.stash) == 3
    assert cards.rating == reading.rating == 30 + 19 + 7 + 23 + 11 + 16
    assert king_.is_leader is True
    assert king_.profile["T"] == 3
    assert king_.profile["S"] == 4
    assert king_.ability_names == ["Pit Fighter", "Dodge"]
    assert sheet("Jürgen").matches_to_miss == 1
    assert sheet("Jürgen").injury_count("old-battle-wound") == 1
    assert sheet("Pip").unit.written == {"M": "2D6"}
    assert sheet("Udo").is_hero
    assert sheet("Udo").skill_lists == ["combat", "pit"]
    assert not cards.rolls_due_in_words


def test_a_list_that_the_app_lacks_can_be_read_played_and_exported(visit, table, red):
    text = (
        TOOLHEIM.replace("(Pit fighter)", "(Sand Pirates)")
        .replace("Pit King", "Skipper")
        .replace("Old battlewound", "")
    )
    team = import_roster(table, read(text))
    assert roster(team).warband.name == "Sand Pirates"
    assert sheet("Gérard (the elder)").profile["WS"] == 5
    for route in ("team", "hire", "armoury", "print", "roster_text", "between_matches"):
        assert visit(team).get(reverse(route, args=[team.slug])).status_code == 200
    match = table.start_fight(team, red)
    pair = {
        role: match.fighters.filter(entrant__team=side).first().slug for role, side in (("who", team), ("foe", red))
    }
    assert "Rusty Hook" in visit(team).get(reverse("referee", args=[match.slug]), pair).text
    table.finish(*table.settle(match, team, out={"Pip": "Red King"}))
    assert read(team_export.team_file_json(roster(team))).rating == roster(team).rating


@pytest.mark.parametrize(
    ("written", "meant"),
    [("Orks", "Orc Mob"), ("Mercenaries of Middenheim", "Middenheim Mercenaries"), ("Beastmen", "Beastmen Raiders")],
)
def test_warbands_are_named_loosely(written, meant):
    assert read(f"warband: X ({written})\nheros:\n  - hero: A (Boss) [20XP]").warband.name == meant


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: as_text(ROWS).replace(",14,", ",lots,"), "Line 3, column D: the XP should be a whole number"),
        (lambda: as_workbook([*ROWS, ["Odd", "Pursuer", 1.5]]), "Cell D6: the count"),
        (lambda: as_workbook([*ROWS, ["Odd", "Pursuer", 1, "=1+2"]]), "Cell E6: its formula was saved with no result"),
        (lambda: as_workbook([*ROWS, ["Odd", "Pursuer", 1, 0, 3, "=G4"]]), "Cell G6: its formula"),
        (lambda: as_workbook([["Gold", "=500-460"], *ROWS]), "Cell C1: its formula"),
        (lambda: as_workbook([*ROWS, ["=B2", "=C2"]]), "Cell C6: its formula"),
        (lambda: as_text([["Gold", 37], ["Gold (spent)", 463], *ROWS]), "Line 2: the gold was given earlier, as “37”"),
        (lambda: as_text([["Team", "A"], *ROWS, ["Team", "B"], *ROWS]), "Line 7: the name was given earlier"),
        (lambda: as_text(ROWS).replace("Pit Veteran", ""), "Line 3, column B: this warrior has no type"),
        (lambda: as_text(ROWS).replace('Net"', "Net"), "Line 4: a quotation mark"),
        (lambda: as_text(ROWS).replace('"', ""), "Line 2 has more cells than there are headings"),
        (lambda: as_text(ROWS[1:]), "No row of headings"),
        (lambda: as_text(ROWS[:1]), "no warrior"),
        (lambda: TOOLHEIM.replace("Dodge,", "Dodge: yes,"), "Line 11 is not valid YAML"),
        (lambda: TOOLHEIM.replace("  - hero: Pip", "    hero: Pip"), "Line 17: “hero” is given twice"),
        (lambda: b"\xd0\xcf\x11\xe0 old", "Save it as CSV or xlsx"),
        (lambda: b"PK\x03\x04 cut short", "damaged"),
        (lambda: '{"format": "pitfighter-team", "version": 4}', "newer site"),
        (lambda: '{"format": "pitfighter-team", "version": 1}', "name: Field required"),
        (lambda: b" " * 2_000_001, "at most 2 MB"),
        (lambda: as_text([ROWS[0], *[ROWS[3]] * 101]), "at most 200 warriors"),
        (lambda: workbook(" " * 20_000_000), "unpacks to more than 10 MB"),
        (lambda: f"{ALIASES}equipment: *a60\nheros:\n", "far deeper or longer"),
        (lambda: "equipment: [[Axe]]\nheros:\n", "expected text or a short list"),
        (lambda: "heros:\n  " + "[\n" * 90_000, "far deeper"),
    ],
)
def test_an_unreadable_file_names_its_cause(content, message):
    with pytest.raises(Refusal, match=message):
        read(content())


def test_read_roster_prints_json_and_needs_no_database(tmp_path):
    (file := tmp_path / "roster.csv").write_text(as_text(ROWS), encoding="utf-8")
    call_command("read_roster", file, stdout=(out := io.StringIO()))
    assert json.loads(out.getvalue()).keys() == {"name", "warband", "gold", "rating", "notes", "warriors"}
    with pytest.raises(CommandError, match="cannot be opened"):
        call_command("read_roster", tmp_path / "missing.csv")


def test_the_template_reads_cleanly(visit):
    reading = read(visit().get(reverse("roster_template")).content)
    assert reading.name == "Your team"
    assert reading.rating == 25 + 15
    assert reading.notes == []
    assert reading.breaches == []


def test_the_preview_stores_nothing_takes_corrections_and_an_organiser_approves(visit, table):
    phone, url = visit(table.player("Ida")), reverse("import_team", args=[table.campaign.slug])
    preview = phone.post(url, {"file": SimpleUploadedFile("r.yml", TOOLHEIM.encode())})
    hook = next(key for key, each in preview.context["imported"].questions.items() if "Hook" in each.written)
    redrawn = phone.form(preview, "import").send(gold=40, **{"unit-pit-fighters-2": "pit-veteran", hook: "axe"})
    assert not Team.objects.exists()
    phone.form(redrawn, "import").send(bring_in="yes")
    team = Team.objects.get()
    assert team.status == "pending"
    assert gold(team) == 40
    assert sheet("Pip").unit.slug == "pit-veteran"
    assert carried("Gérard (the elder)") == ["axe", "dagger", "flail", "light-armour"]
    assert "“Gout” is not in these rules" in visit(table.organiser).reads(team)
    teams.approve_team(table.as_organiser(), team=team, on=True)
    assert "Line 3" in phone.post(url, {"pasted": as_text(ROWS, "\t").replace("\t14", "\t?")}).text


def test_rating_gold_and_spare_gear_are_the_same_after_export_and_import(table):
    team = table.team("Red", king("King"), hero("A"), hero("B"), hero("C", "troll-slayer"), group("Lads", *"DEFGH"))
    table.add_to_career("D", xp=1)
    for _ in range(2):
        gear.buy(table.by(team), team=team, item="axe")
    table.set_gold(team, 40)
    copy = import_roster(Table("Elsewhere"), read(team_export.team_file_json(roster(team))))
    assert roster(copy).rating == 94
    assert gold(copy) == 40
    assert [each.item for each in roster(copy).stash] == ["axe", "axe"]


def test_a_team_with_a_past_exports_imports_and_exports_the_same(table, red, blue):
    ours, theirs = table.settle(table.start_fight(red, blue), red, out={"Red Vet": None, "Red King": None})
    table.answer(ours, 3, (2, 2), (1, 1))
    table.finish(ours, theirs)
    file, elsewhere = team_export.team_file_json(roster(red)), Table("Elsewhere")
    copy = import_roster(elsewhere, read(file), "Red")
    assert team_export.team_file_json(roster(copy)) == file
    assert gold(copy) == 410
    assert len(roster(copy).departed) == 1
    assert elsewhere.mismatches() == []
    assert roster(copy).imported_results[0].text.endswith("won against Blue")
