"""Rosters as other programs save them, and as people type them."""

import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from campaigns.rules.career import EffectKind
from campaigns.rules.refusal import Refusal
from pitfighter.transfers import team_export
from pitfighter.transfers.roster_files import parsing
from tests.table import roster
from tests.transfers.rosters import TOOLHEIM, read


def lines(reading):
    return [(each["name"], each["unit"], each["count"]) for each in reading.summary()["warriors"]]


def names(reading):
    return [member.name for party in reading.groups for member in party.members]


@pytest.mark.parametrize(
    ("encoding", "warriors"),
    [
        ("cp1250", ["Przemysław Żółkiewski", "Bedřich Křižík"]),
        ("cp1250", ["Łucja Śląska", "Jindřich Kovář"]),
        ("cp1251", ["Добрыня Никитич", "Илья Муромец"]),
        ("cp1252", ["Gérard", "Rüdiger Weiß"]),
        ("utf-16-le", ["Przemysław", "Илья"]),
    ],
)
def test_names_keep_their_letters_in_any_encoding(encoding, warriors):
    text = "Name;Type\r\n{};Pit King\r\n{};Pit Veteran\r\n".format(*warriors)
    assert names(read(text.encode(encoding))) == warriors


def test_an_accent_far_down_a_long_file_is_read():
    text = "Name,Type\nOdo,Pit King\n" + ",,,,,,,,,\n" * 30_000 + "Jürgen,Pit Veteran\n"
    assert names(read(text)) == ["Odo", "Jürgen"]


def test_a_picture_is_refused():
    with pytest.raises(Refusal, match="That is a picture"):
        read(b"\xff\xd8\xff\xe0 and so on")


@pytest.mark.parametrize(("encoding", "is_a_guess"), [("cp1252", True), ("utf-8", False), ("utf-16", False)])
def test_a_guess_at_the_encoding_is_owned_up_to(visit, table, tmp_path, encoding, is_a_guess):
    (file := tmp_path / "team.csv").write_bytes("Name,Type\nJürgen,Pit King".encode(encoding))
    phone, url = visit(table.organiser), reverse("import_team", args=[table.campaign.slug])
    preview = phone.reads(phone.post(url, {"file": SimpleUploadedFile("team.csv", file.read_bytes())}))
    call_command("read_roster", file, stdout=io.StringIO(), stderr=(said := io.StringIO()))
    assert ["is not UTF-8" in each for each in (preview, said.getvalue())] == [is_a_guess] * 2


def test_pasted_text_is_not_guessed_at(visit, table):
    """As bytes, so short a text with a control character in it would pass for a binary file."""
    url = reverse("import_team", args=[table.campaign.slug])
    preview = visit(table.organiser).post(url, {"pasted": "Name\tType\nŁucja\x07\tPit King"})
    assert names(preview.context["imported"]) == ["Łucja"]


@pytest.mark.parametrize(
    "text",
    [
        "| Name | Type | Gear |\n|---|---|---|\n| **Odo** | Pit King | Flail, Helmet |\n| Eels | 2 Pursuers | |",
        "**Name** | Type | Gear\r\n:-- | :-: | --:\r\n_Odo_ | `Pit King` | Flail<br>Helmet\r\nEels | 2 Pursuers",
        "```\n+--+--+\n|Name|Type|Gear|\n+==+==+\n|[Odo](odo.md)|Pit King|Flail\\|Helmet|\n|Eels|2 Pursuers|\n```",
        "Name,Type,Gear\n----,----,----\nOdo,Pit King,Flail; Helmet\nEels,2 Pursuers,",
        'Name|Type|Gear\nOdo|Pit King|"Flail|Helmet"\nEels|2 Pursuers|',
        "Units\n# | Name | Type | Gear\n-- | -- | -- | --\n1 | Odo | Pit King | Flail, Helmet\n- | Eels | 2 Pursuers",
    ],
    ids=["markdown", "no-edges", "fenced", "ruled-csv", "bars", "numbered"],
)
def test_a_tables_rules_and_markup_are_not_its_content(text):
    reading = read(text)
    assert lines(reading) == [("Odo", "Pit King", 1), ("Eels", "Pursuer", 2)]
    assert [piece.item.slug for piece in reading.groups[0].members[0].gear] == ["flail", "helmet", "dagger"]


def test_the_lines_around_a_markdown_table_are_read():
    table = "| Name | Type |\n|-|-|\n| {} | Pursuer |\n\n"
    text = f"# The *Sooty* Few\n\n- **Gold:** 12\n\n## Heroes\n{table.format('Odo')}## Henchmen\n{table.format('Eel')}"
    reading = read(text)
    assert parsing.parse_text(text).title == "The Sooty Few"
    assert reading.gold == 12
    assert [sheet.is_hero for _, sheet in reading.living_groups] == [True, False]


def test_stars_are_markup_only_in_markdown_and_only_in_pairs():
    assert names(read("Name,Type\n*Odo*,Pit King")) == ["*Odo*"]
    assert names(read("|Name|Type|\n|Odo_the_2nd*|Pit King|")) == ["Odo_the_2nd*"]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("name", ['"Mad" Odo', 'Odo "Mad"', '"Mad" Odo "the Eel"', 'Odo "Mad" Kranz'])
def test_a_nickname_in_quotes_is_kept_as_typed(separator, name):
    quoted = name.replace('"', '""')
    text = f'Name,Type,Gear\n{name},Pit King,"Axe,Net" \n"{quoted}",Pit Veteran,'.replace(",", separator)
    assert names(read(text)) == [name, name]


@pytest.mark.parametrize(
    "row", ["Gold,25,Losses,2", "Losses,2,Gold,25", "Gold: 25,,Losses,2", "Team,Eels: Reborn,Losses,2,Treasury,25"]
)
@pytest.mark.parametrize("separator", ",\t")
def test_a_label_takes_one_cell_and_the_others_are_named(row, separator):
    reading = read(f"{row}\nName,Type\nOdo,Pit King".replace(",", separator))
    assert reading.gold == 25
    assert reading.notes[-1] == "Line 1 also holds “Losses, 2”, which was not read."


def test_a_teams_name_takes_in_its_own_colon_and_not_the_next_cell():
    assert read("Team,Eels: Reborn,Player,Ida\nName,Type\nOdo,Pit King").name == "Eels: Reborn"


def test_gold_that_a_comma_may_have_split_is_refused():
    with pytest.raises(Refusal, match=r"Line 1: the gold .* not “1, 250”"):
        read("Gold,1,250\nName,Type\nOdo,Pit King")


@pytest.mark.parametrize(
    "text",
    [
        "Class;Models\nPit King;1\nPit Veteran;2\nPursuer;2\nTotal;5",
        "Type,XP\nPit King\n2 Pit Veterans\n2 Pursuers\nUpdated on Monday",
        "Name,Type,Qty\n,Pit King,\n,Pit Veteran,2\n,Pursuer,2",
        "Type,Pit Fighters,Size,5\nUnit,XP\nPit King,20\n2 Pit Veterans,\n2 Pursuers,0",
        "heros:\n - hero: (Pit King)\n - hero: (2 Pit Veterans)\nhenchmen:\n - group: (2 Pursuers)",
    ],
)
def test_warriors_with_no_names_are_each_given_one(rules, text):
    reading = read(text)
    given = {name.split()[0] for name in names(reading)}
    assert reading.rating == 25 + 2 * 13 + 2 * 5
    assert len(given & {*rules.names["empire"].given}) == 5
    assert names(read(text)) == names(reading)


def test_a_made_up_name_is_never_one_that_the_file_uses(rules):
    theirs = rules.names["empire"].given
    reading = read("Name,Type\n,30 Pursuers\n" + "".join(f"{name},Pursuer\n" for name in theirs))
    assert len(set(names(reading))) == 30 + len(theirs)


def test_a_price_list_is_not_taken_for_the_roster_that_follows_it():
    book = openpyxl.Workbook()
    for sheet, rows in (
        (book.active, [["Item", "Type"], ["Axe", "Melee"]]),
        (book.create_sheet(), [["Name", "Type"], ["Odo", "Pit King"]]),
    ):
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    assert names(read(saved.getvalue())) == ["Odo"]


@pytest.mark.parametrize(
    ("warband", "kinds", "meant"),
    [
        ("Goblins and Orks", ["Boss", "Goblin Warriors"], "Orc Mob"),
        ("Undead warband", ["Vampire", "Zombies"], "Undead"),
        ("Black Orcs", ["Orc Boy", "Troll"], "Black Orcs"),
        ("Ghouls", ["Strigoi", "Crypt Horror", "Zombies"], "Ghouls"),
    ],
)
def test_a_warband_is_known_by_its_own_words_if_its_warriors_fit(warband, kinds, meant):
    assert read(f"Warband,{warband}\nName,Type\n" + "".join(f"A,{kind}\n" for kind in kinds)).warband.name == meant


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Great weapon", "Double-handed weapon"),
        ("Greatsword", "Double-handed weapon"),
        ("2H axe", "Double-handed weapon"),
        ("Two-handed hammer", "Double-handed weapon"),
        ("Gromril great axe", "Gromril double-handed weapon"),
        ("Throwing stars", "Throwing knives"),
        ("Helm", "Helmet"),
        ("Lotus", "Black lotus"),
    ],
)
def test_an_item_is_known_by_its_other_names_and_the_guess_is_noted(written, meant):
    assert f"“{written}” was taken for {meant}." in read(f"Name,Type,Gear\nOdo,Pit King,{written}").notes


@pytest.mark.parametrize(
    ("warband", "unit", "written", "meant"),
    [
        ("Pit Fighters", "Pit King", "Great axe", "double-handed-weapon"),
        ("Pit Fighters", "Pit King", "Great axe and helmet", "double-handed-weapon"),
        ("Pit Fighters", "Pit King", "Starsword", "starsword"),
        ("Marauders of Chaos (Hung)", "Marauder Chieftain", "Great axe", "great-axe"),
        ("Amazons (Lustria)", "Serpent Priestess", "Sunstaff", "lustrian-sunstaff"),
        ("Tileans (Remas)", "Captain", "Pike", "tilean-pike"),
    ],
)
@pytest.mark.parametrize("layout", ["Warband,{}\nName,Type,Gear\nOdo,{},{}", "{}\n{} Odo - {}"])
def test_a_name_means_the_teams_own_item_before_another_lists(layout, warband, unit, written, meant):
    (group,) = read(layout.format(warband, unit, written)).groups
    assert meant in [piece.item.slug for piece in group.members[0].gear]


def injured(injuries, skills="", **answers):
    return read(f"Name,Type,Injuries,Skills\nOdo,Pit King,{injuries},{skills}", **answers)


def harm(reading):
    ((_, sheet),) = reading.living_groups
    return [effect.slug for effect in sheet.effects_of(EffectKind.CONDITION)], sheet.matches_to_miss


@pytest.mark.parametrize("injury", ["Arm Wound", "Madness", "Smashed Leg", "Deep Wound"])
def test_an_injury_with_a_further_roll_is_asked_about_and_does_nothing_until_answered(injury):
    reading = injured(injury)
    assert [each.written for each in reading.questions.values() if each.is_sub_roll] == [f"Odo: {injury}"]
    assert f"Odo: {injury} has no effect, since it is not known how it turned out." in reading.notes
    assert harm(reading) == ([], 0)


@pytest.mark.parametrize(
    ("injury", "answer", "conditions", "misses"),
    [
        ("Arm Wound", "1", ["one-arm"], 0),
        ("Arm Wound", "2", [], 1),
        ("Arm Wound", "healed", [], 0),
        ("Madness", "1", ["stupidity"], 0),
        ("Maddness", "4", ["frenzy"], 0),
        ("Smashed legg", "1", ["lame"], 0),
        ("Deep Wound", "5", [], 3),
    ],
)
def test_the_answer_gives_what_the_chart_does(injury, answer, conditions, misses):
    assert harm(injured(injury, **{"injury-0-0": answer})) == (conditions, misses)


@pytest.mark.parametrize(
    ("injuries", "skills", "conditions"),
    [
        ("Madness (frenzy)", "", ["frenzy"]),
        ("Madness", "Stupidity", ["stupidity"]),
        ("Smashed leg: cannot run", "", ["lame"]),
        ("Blinded in one eye (left)", "", ["one-eye"]),
        ("Bitter Enmity (Skaven)", "", ["hatred"]),
        ("Robbed; Full Recovery", "", []),
    ],
)
def test_an_injury_whose_outcome_the_file_gives_is_applied_once(injuries, skills, conditions):
    reading = injured(injuries, skills)
    assert harm(reading) == (conditions, 0)
    assert not [note for note in reading.notes if "not known" in note or "not in these rules" in note]


def test_a_captive_is_said_to_come_in_free():
    assert "Odo is listed as Captured, but comes in alive and free" in " ".join(injured("Captured").notes)


@pytest.mark.parametrize("copied", ["```yaml\r\n{}```\r\n", "\ufeff{}", "\n```\n{}\n```"])
def test_yaml_copied_from_a_chat_reads_the_same(copied):
    assert parsing.parse_text(copied.format(TOOLHEIM.replace(" ", "\xa0"))) == parsing.parse_text(TOOLHEIM)


def test_an_export_in_a_code_fence_reads_the_same(red):
    file = team_export.team_file_json(roster(red))
    assert parsing.parse_text(f"```json\n{file}\n```") == parsing.parse_text(file)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "That file is empty"),
        ("```yaml\nheros:\n - hero: @Odo (Pit King)\n```", "Line 3 is not valid YAML.*starts with a symbol"),
        ('{"format": "pitfighter-team", "version": "1"}', "its version should be a whole number"),
        ("|Name|Type|XP|\n|-|-|-|\n|Odo|Pit King|lots|", "Line 3, column C: the XP"),
        ("|Name|Type|\n" + " \n" * 50_000, "text is at most 100,000 characters"),
    ],
    ids=["empty", "symbol", "version", "cell", "long"],
)
def test_a_refusal_names_the_true_cause(content, message):
    with pytest.raises(Refusal, match=message):
        read(content)
