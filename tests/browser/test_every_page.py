"""Walks through every kind of page."""

import re

import pytest
from django.urls import reverse

from campaigns.gateway import Actor
from campaigns.models import Phase
from campaigns.rules.career import Effect, EffectKind
from campaigns.services import people, teams
from pitfighter.accounts import links
from pitfighter.accounts.models import User
from pitfighter.matches.ringside import tracker
from pitfighter.matches.services import arenas, endings, results
from tests.background import sample_league
from tests.browser.page_checks import AXE_SOURCE, FOLDER, check_page
from tests.campaigns.warbands.lists import found
from tests.factories import UserFactory, group, hero, king
from tests.table import fresh, sequence, warrior
from tests.transfers.rosters import TOOLHEIM

# Between the outline of any other obstacle and the most unlike of the selected one's.
SELECTION_CONTRAST = """() => {
  const { Color, getContrast } = axe.commons.color;
  const outline = (shape) => new Color().parseString(getComputedStyle(shape).stroke);
  const plain = outline(document.querySelector('.obstacle:not(.selected) rect'));
  return Math.max(...[...document.querySelectorAll('.selected rect')].map(each => getContrast(outline(each), plain)));
}"""


def test_the_pages_outside_a_campaign_fit_a_phone(phone, table):
    stranger = phone()
    check_page(stranger, "login", reverse("login"))
    check_page(stranger, "forgotten", reverse("password_reset"))
    check_page(stranger, "join", reverse("invite", args=[table.campaign.invite_token]))
    check_page(stranger, "dead-link", reverse("invite", args=["withdrawn"]))
    check_page(stranger, "not-found", "/nowhere/")
    check_page(stranger, "calculator", "/calculator/?rating=500&rating=650&rating=1000&stake=25&dice=66&dice=3")
    for page in (
        "",
        "?q=troll",
        "warbands/orc-mob/",
        "warbands/carnival-of-chaos/",
        "charts/",
        "prices/",
        "skills/",
        "exploration/",
        "hired-swords/",
        "hired-swords/?sword=arabian-merchant",
        "rulings/",
        "unapplied/",
    ):
        check_page(stranger, f"rules-{re.sub('[^a-z]', '', page)}", f"/rules/{page}")
    check_page(stranger, "setup", links.setup_path())
    stranger.log_in(User.objects.create_superuser("owner"))
    for route in ("home", "new_campaign", "account", "delete_account", "password_change", "reset_links"):
        check_page(stranger, f"first-{route}", reverse(route))
    stranger.open("/")
    stranger.tap("Explore a sample league")
    stranger.sees("Waiting for its turn")
    check_page(stranger, "job")


def test_the_pages_of_a_league_fit_a_phone(phone):
    users = [UserFactory(username=f"player{number}") for number in range(1, 7)]
    campaign = sample_league(UserFactory(username="organiser"), users, matches=20 if FOLDER else 3)
    book = campaign.matches.get(phase=Phase.BOOK)
    team = book.entrants.last().team
    owner = phone(team.owner)
    check_page(owner, "home", "/")
    check_page(owner, "campaign", campaign)
    check_page(owner, "book", book)
    check_page(owner, "roster", team)
    check_page(owner, "warrior", team.warriors.first())
    check_page(owner, "ledger", reverse("ledger", args=[team.slug]))
    check_page(owner, "history", reverse("history", args=[campaign.slug]))
    check_page(owner, "wagers", reverse("wagers", args=[campaign.slug]))
    settled = campaign.matches.filter(phase=Phase.SETTLED).first()
    check_page(owner, "report", settled)
    check_page(owner, "log", reverse("log", args=[settled.slug]))
    for route in ("standings", "charts", "bettors", "honours", "graveyard", "fixtures", "campaign_log"):
        check_page(owner, route, reverse(route, args=[campaign.slug]))
    check_page(owner, "season", f"{reverse('standings', args=[campaign.slug])}?season=1&against={team.slug}")
    check_page(owner, "history-filtered", f"{reverse('history', args=[campaign.slug])}?team={team.slug}")
    check_page(owner, "past-roster", f"{reverse('past_roster', args=[team.slug])}?match=2")
    check_page(owner, "report-text", reverse("report_text", args=[settled.slug]))
    check_page(owner, "import-campaign", reverse("import_campaign"))
    check_page(owner, "import-team", reverse("import_team", args=[campaign.slug]))
    owner.fill("Or paste or type it", TOOLHEIM)
    owner.tap("Read it")
    owner.sees("Worth a look")
    check_page(owner, "import-preview")
    check_page(owner, "forbidden", reverse("settings", args=[campaign.slug]))

    check_page(owner, "print", reverse("print", args=[team.slug]) + "?notes=yes")
    check_page(owner, "house-rules-player", reverse("house_rules", args=[campaign.slug]))
    check_page(owner, "gang", reverse("gang", args=[campaign.slug]))
    check_page(owner, "gang-roster", campaign.teams.get(warband=""))

    idle = campaign.teams.active().filter(owner__user__in=users).exclude(entries__match=book).first()
    spectator = phone(idle.owner)
    check_page(spectator, "book-spectator", book)
    check_page(spectator, "hire", reverse("hire", args=[idle.slug]))
    check_page(spectator, "hired-swords", reverse("hire", args=[idle.slug]) + "?list=hired-swords")
    check_page(spectator, "hire-a-sword", f"{reverse('hire', args=[idle.slug])}?sword=snake-charmer")
    check_page(
        spectator, "armoury", f"{reverse('armoury', args=[idle.slug])}?for={idle.warriors.filter(fate='').first().slug}"
    )
    check_page(spectator, "propose", reverse("propose", args=[campaign.slug]))
    check_page(spectator, "found-empty", reverse("found", args=[campaign.slug]))
    spectator.tap("Cult of the Possessed")
    spectator.tap("ready-made team")
    check_page(spectator, "found")

    boss = campaign.members.get(is_organiser=True)
    people.offer_seat(Actor(boss), seat=campaign.members.get(name="Visitor"), on=True)
    organiser = phone(boss)
    organiser.open(reverse("people", args=[campaign.slug]))
    organiser.tap("Visitor")
    check_page(organiser, "people")
    organiser.open(reverse("settings", args=[campaign.slug]))
    organiser.tap("Publish")
    check_page(organiser, "settings")
    check_page(reader := phone(), "public", organiser.page.get_by_label("Public link").input_value())
    check_page(reader, "public-report", reverse("public_match", args=[fresh(campaign).public_token, settled.slug]))
    check_page(organiser, "fixtures-organiser", reverse("fixtures", args=[campaign.slug]))
    check_page(organiser, "correct-team", reverse("correct_team", args=[idle.slug]))
    organiser.tap("Undo")
    check_page(organiser, "undo")
    check_page(
        organiser, "correct-warrior", reverse("correct_warrior", args=[idle.warriors.filter(fate="").first().slug])
    )
    check_page(organiser, "remove", reverse("remove_member", args=[idle.owner.slug]))
    organiser.open(reverse("void", args=[settled.slug]))
    organiser.fill("Why?", "Wrong teams")
    organiser.tap("Preview it")
    organiser.sees("Nothing has changed yet", "dialog")
    check_page(organiser, "void")
    check_page(organiser, "house-rules", reverse("house_rules", args=[campaign.slug]))
    check_page(organiser, "own_content", reverse("own_content", args=[campaign.slug]))
    for kind, query in {
        "warband": "entry=undead",
        "unit": "warband=undead&entry=ghoul",
        "style": "warband=pit-fighters&list=fighter&entry=orc",
        "list": "warband=undead",
        "item": "entry=net&copy=yes",
        "skill": "",
        "monster": "",
        "hired-sword": "entry=ogre-bodyguard",
        "lore": "entry=necromancy",
        "race": "",
    }.items():
        check_page(organiser, f"edit-{kind}", f"{reverse('edit_entry', args=[campaign.slug, kind])}?{query}")
    check_page(organiser, "delete-account", reverse("delete_account"))
    check_page(organiser, "manage", reverse("manage", args=[idle.slug]))


def test_every_step_of_a_match_fits_a_phone(phone, table):
    red = table.team("Ash Dogs", king("Osric", "chaos"), hero("Wenzel", style="orc"), group("The Lads", "Udo", "Veit"))
    blue = table.team("Sump Rats", king("Hagen", "orc"), hero("Falk"), group("The Netters", "Jost"), gold=1)
    teams.edit_team(table.by(blue), team=blue, name=blue.name, colour="azure", emblem="trident")
    table.add_to_career("Wenzel", Effect(EffectKind.CONDITION, "Old Battle Wound", "old-battle-wound"))
    ash, rat = phone(red.owner), phone(blue.owner)

    match = table.propose(red, blue)
    check_page(ash, "arena", match)
    ash.tap("Draw for gates with your own dice")
    ash.type_dice(1)
    ash.type_dice(2)
    check_page(ash, "arena-drawn")
    ash.tap("Post the odds")
    check_page(rat, "forced-sale", match)
    rat.tap("Sell Helmet")
    table.close_book(match)
    check_page(ash, "old-wounds", match)
    ash.type_dice(4)
    check_page(ash, "scenario")
    ash.type_dice(1, 2)
    check_page(ash, "monsters")
    ash.tap("Troll")
    check_page(ash, "line-up")
    ash.tap("Send them in")
    rat.open(match)
    rat.tap("Send them in")
    check_page(rat, "fight")

    rat.tap("Record the result")
    rat.tick("Ash Dogs")
    rat.report("Wenzel", out_to="Hagen")
    rat.report("Troll", out_to="Osric")
    check_page(rat, "result")
    rat.tap("Record the result")
    rat.sees("A win for Ash Dogs")
    check_page(ash, "confirm", match)
    entrant = table.entrant(match, red)
    results.dispute_result(table.by(red), entrant=entrant, reason="Udo hit him too")
    check_page(phone(table.organiser), "disputed", match)
    table.confirm(match, red)

    ash.page.wait_for_url(f"**{entrant.get_absolute_url()}")
    check_page(ash, "winnings")
    ash.type_dice(4)
    check_page(ash, "injury")
    ash.type_dice(6, 5)
    ash.tap("Wenzel won")
    check_page(rat, "witness", entrant)
    rat.tap("That is what happened")
    ash.open(entrant)
    ash.type_dice(1, 1)
    check_page(ash, "skill")
    table.roll_to_purchases(entrant)
    check_page(ash, "purchases", entrant)
    ash.tap("Finish")
    check_page(ash, "new-rating")


def test_the_warnings_round_a_result_fit_a_phone(phone, table, red, blue):
    match = table.start_fight(red, blue)
    owner = phone(red.owner)
    owner.open(reverse("result", args=[match.slug]))
    owner.tick("Red")
    striker, victim = (match.fighters.get(name=name).slug for name in ("Red King", "Blue Lad"))
    tracker.record_blow(table.by(blue), match=match, striker=striker, victim=victim, stance="stunned")
    owner.tap("Record the result")
    owner.sees("New in the tracker")
    refusal, news = (owner.page.locator(each).bounding_box() for each in (".notice", "#unseen"))
    assert refusal["y"] + refusal["height"] <= news["y"]
    check_page(owner, "result-new-in-the-tracker")

    ours, _ = table.settle(match, red)
    table.roll_to_purchases(ours)
    search = next(task.key for task in sequence(ours).optional_tasks() if task.title.startswith("Rare item"))
    table.answer(ours, "lucky-charm", (6, 6), task=search)
    owner.open(ours)
    owner.tap("Finish")
    owner.sees("You have not bought it", "dialog")
    check_page(owner, "finish-question")

    table.set_gold(red, 4)
    owner.open(f"{reverse('armoury', args=[red.slug])}?for={warrior('Red Vet').slug}")
    owner.sees("6 gc short", "#wares")
    check_page(owner, "armoury-short")


def test_a_long_word_and_a_full_treasury_fit_the_standings(phone, table):
    team = table.team("Marienburgers", gold=1250)
    check_page(phone(team.owner), "standings-tight", reverse("standings", args=[table.campaign.slug]))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_selected_obstacle_is_marked_in_both_themes(phone, table, red, blue, theme):
    match = table.propose(red, blue)
    for square in ((9, 9), (15, 9)):
        arenas.place_obstacle(
            table.by(red), match=match, number=None, kind="plain", square=square, across=2, down=2, inches=3
        )
    builder = phone(red.owner, color_scheme=theme)
    builder.open(f"{reverse('arena', args=[match.slug])}?edit=1")
    builder.page.evaluate(f"() => {{ {AXE_SOURCE} }}")
    assert builder.page.evaluate(SELECTION_CONTRAST) >= 3


def test_a_street_battle_and_a_captives_ransom_fit_a_phone(phone, table, red):
    orcs = found(table, "orc-mob", hero("Nob", "orc-big-un"), name="Da Mob")
    ours, theirs = phone(red.owner), phone(orcs.owner)
    ours.open(reverse("propose", args=[table.campaign.slug]))
    ours.tick("Da Mob")
    ours.tick("Street battle")
    check_page(ours, "propose-street")
    ours.tap("Propose it")
    ours.sees("The proposed match")
    theirs.open("/")
    theirs.tap("Accept a proposed match")
    check_page(theirs, "street")
    theirs.tap("Accept and start the battle")
    theirs.tap("Record the result")
    theirs.tick("Da Mob")
    theirs.report("Red Vet", out_to="Nob")
    check_page(theirs, "street-result")
    theirs.tap("Record the result")
    ours.tap("Confirm the result")
    ours.type_dice(5)
    ours.type_dice(6, 1)
    check_page(ours, "shards")
    ours.tap("Sell 1 for 45 gc")
    ours.tap("Other loot")
    ours.tap("An item")
    check_page(ours, "loot")

    theirs.open("/")
    theirs.tap("Decide a captive's fate")
    theirs.tap("Offer a ransom")
    theirs.fill("Gold from Red", "30")
    check_page(theirs, "captor")
    theirs.tap("Send the offer")
    ours.open("/")
    ours.tap("Answer terms")
    ours.sees("They offer terms")
    check_page(ours, "ransom")
    ours.tap("Agree")
    ours.sees(f"{350 + 45 - 30} gc", "#gold")
    check_page(ours, "street-report", table.campaign.matches.get())


def test_long_names_large_sums_and_eight_teams_fit_a_phone(phone, table):
    sides = [
        table.team(f"{'W' * 59}{n}", king(f"{'M' * 59}{n}"), group("G" * 60, "A" * 60, "B" * 60), gold=10**15)
        for n in range(8)
    ]
    match = table.open_book(*sides)
    table.place_wager(match, sides[0], 10**15)
    owner = phone(sides[0].owner)
    slug = table.campaign.slug
    for where in ("/", match, table.campaign, sides[1], warrior("M" * 59 + "0"), reverse("people", args=[slug])):
        check_page(owner, "extreme", where)
    check_page(owner, "extreme-ledger", reverse("ledger", args=[sides[0].slug]))
    check_page(owner, "extreme-wagers", reverse("wagers", args=[slug]))
    table.pick_line_ups(table.close_book(match))
    check_page(owner, "extreme-fight", match)
    for route in ("tracker", "result", "tv"):
        check_page(owner, f"extreme-{route}", reverse(route, args=[match.slug]))
    check_page(owner, "extreme-standings", reverse("standings", args=[slug]))
    endings.abandon(table.as_organiser(), match=match)
    check_page(owner, "extreme-abandoned", match)
