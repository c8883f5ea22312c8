import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Incident
from pitfighter.matches.ringside import tracker
from tests.browser.page_checks import check_page
from tests.factories import group, hero, king

NAMES = """Osric Grimwald, Wenzel the Younger, Udo Brandt, Hagen One-Ear, Falk Eisenhauer, Jost Krieger, Ludolf Stahl,
    Anselm Voss, Dietmar Kohl, Berthold Rabe"""
# Whether all of it is on the screen, with nothing in front of its middle that belongs elsewhere.
IS_IN_REACH = """(control) => {
  const { x, y, width, height, bottom } = control.getBoundingClientRect();
  const front = document.elementFromPoint(x + width / 2, y + height / 2);
  return y >= 0 && bottom <= innerHeight && height >= 44 && front === control;
}"""


def ten(table, name, mark):
    leader, veteran, *rest = (f"{each.strip()} {mark}" for each in NAMES.split(","))
    squads = group("Brutes", *rest[:4]), group("Netters", *rest[4:], unit="pursuer", items=["trident", "net"])
    return table.team(name, king(leader, "undead"), hero(veteran, style="orc"), *squads)


@pytest.fixture
def match(table):
    return table.start_fight(ten(table, "Ash Dogs", "A"), ten(table, "Sump Rats", "B"))


def tracker_on(phone, match, **options):
    owner = phone(match.entrants.first().team.owner, width=390, height=844, **options)
    owner.page.goto(reverse("tracker", args=[match.slug]))
    return owner


def thumb(owner, control):
    """A tap where the control is now. Playwright's own would scroll to it first."""
    box = control.bounding_box()
    assert control.evaluate(IS_IN_REACH), control
    owner.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    owner.taps += 1


def blow(owner, striker, victim, outcome):
    thumb(owner, owner.page.get_by_label(f"{striker} strikes"))
    thumb(owner, owner.page.get_by_label(f"{victim} is hit"))
    thumb(owner, owner.page.get_by_role("button", name=outcome, exact=True))


def test_a_blow_between_any_two_of_twenty_is_three_taps_and_no_scroll(phone, table, match):
    tracker.start_turn(table.as_organiser(), match=match, side=match.entrants.first().slug)
    owner = tracker_on(phone, match)
    owner.page.evaluate("window.scrolls = 0; addEventListener('scroll', () => scrolls++, true)")
    ours, theirs = ([each.name for each in entrant.fighters.all()] for entrant in match.entrants.all())
    # Everybody strikes once and is hit once, and the tiles grow as the fallen are marked.
    pairs = [*zip(ours, reversed(theirs), strict=True), *zip(theirs, ours, strict=True)]
    for striker, victim in pairs:
        owner.taps = 0
        blow(owner, striker, victim, "Knock down")
        owner.sees(f"{striker} knocks {victim} down", "#latest")
        assert owner.taps == 3
    assert Incident.objects.count() == 1 + 20
    assert owner.page.evaluate("[scrolls, scrollY]") == [0, 0]


def test_an_attack_rolled_by_the_app_is_three_taps_too(phone, match):
    owner = tracker_on(phone, match)
    blow(owner, "Berthold Rabe A", "Berthold Rabe B", "Roll it for me")
    owner.sees("Berthold Rabe", "#latest")
    assert Incident.objects.get().rolled_by_app


def test_a_blow_is_the_same_three_taps_with_no_script(phone, match):
    owner = tracker_on(phone, match, java_script_enabled=False)
    for label in ("Berthold Rabe B strikes", "Osric Grimwald A is hit"):
        owner.page.get_by_label(label).click()
    owner.page.get_by_role("button", name="Stun").click()
    owner.sees("Berthold Rabe B stuns Osric Grimwald A.", "#latest")


def test_a_tap_shows_a_fighter_and_leads_to_his_test_or_to_the_order_of_blows(phone, table, match, green):
    owner = tracker_on(phone, match)
    tile = owner.page.locator(".tile", has_text="Anselm Voss B")
    owner.press(tile)
    expect(tile.get_by_text("Trident")).to_be_visible()
    owner.press(tile)
    expect(tile.get_by_text("Trident")).to_be_hidden()

    owner.tick("Udo Brandt A strikes")
    owner.press(tile)
    check_page(owner, "tracker-two-ticked")
    owner.tap("Who strikes first?")
    owner.tick("Udo Brandt A charged this turn")
    owner.sees("Trident: strikes first against a charger", "#order")
    owner.tap("Add or remove fighters")
    owner.tick("Osric Grimwald B")
    owner.sees("Osric Grimwald B", "#order")
    check_page(owner, "order-of-blows")
    owner.tap("Back to the tracker")

    owner.tick("Udo Brandt A strikes")
    owner.tap("Leadership test")
    owner.tick("Within 6″ of Osric Grimwald A")
    owner.tick("Fear, when charged")
    check_page(owner, "leadership-test")
    owner.tap("Use my own dice")
    owner.type_dice(4, 5)
    owner.tap("Back to the tracker")
    owner.sees("Udo Brandt A tests for fear: 9 against Ld 8.", "#latest")

    onlooker = phone(green.owner)
    onlooker.open(reverse("tracker", args=[match.slug]))
    onlooker.tap("Anselm Voss B")
    onlooker.sees("Trident", ".tile[open]")
    check_page(onlooker, "tracker-watched")


def test_eight_teams_with_long_names_keep_the_outcomes_on_the_screen(phone, table):
    def team(n):
        names = [f"{title} Maximilian von Hohenzollern-Sigmaringen the {n}th" for title in ("King", "Sir", "Lad")]
        squads = king(names[0]), hero(names[1]), group("Lads", names[2])
        return table.team(f"The Most Honourable Company of Gentlemen Adventurers {n}", *squads)

    match = table.start_fight(*map(team, range(8)))
    owner = tracker_on(phone, match)
    owner.tick(f"{match.fighters.last()} strikes")
    owner.tick(f"{match.fighters.first()} is hit")
    assert owner.page.get_by_role("button", name="Take out").evaluate(IS_IN_REACH)
    check_page(owner, "tracker-eight-teams")


def test_the_second_tap_of_a_double_tap_ticks_nothing_that_has_taken_the_buttons_place(phone, match):
    owner = tracker_on(phone, match)
    blow(owner, "Udo Brandt A", "Udo Brandt B", "Take out")
    owner.sees("takes Udo Brandt B out", "#latest")
    # No machine is sure to redraw within a double tap, so the first tap is moved to here and now.
    second_tap = """(control) => {
      const tap = new MouseEvent('click', { bubbles: true, cancelable: true, detail: 1 });
      addEventListener('click', () => { lastTap = tap; }, { capture: true, once: true });
      control.dispatchEvent(tap);
    }"""
    fall = owner.page.get_by_label("Hurt by a fall")
    fall.evaluate(second_tap)
    expect(fall).not_to_be_checked()
