"""What the pages must not show: a choice before its time, an NPC's figures, or the other game's words."""

import re

import pytest
from django.db import transaction
from django.urls import reverse

from campaigns.models import Campaign
from pitfighter.tournaments.models import Contender
from pitfighter.tournaments.rules.characters import CharacterStats
from pitfighter.tournaments.services import adjustments, bouts, rounds

pytestmark = pytest.mark.django_db


def pages_for(visit, evening, viewer):
    """All that a player can fetch, whole and as a poll, less what differs between any two requests."""
    slug, phone = evening.campaign.slug, visit(viewer.player)
    urls = ["/", evening.campaign.get_absolute_url(), evening.tournament.get_absolute_url()]
    urls += [reverse(route, args=[slug]) for route in ("campaign_log", "people", "export_campaign")]
    urls += [f"{urls[3]}?show=dice"]
    for each in Contender.objects.all():
        urls += [each.get_absolute_url(), reverse("edit_contender", args=[each.slug])]
    urls += [bout.get_absolute_url() for bout in evening.state.bouts if bout.second]
    urls += [reverse("tournament_tv", args=[evening.tournament.slug]), "/p/open/", "/tv/screen/"]
    Campaign.objects.filter(slug=slug).update(public_token="open", tv_token="screen")
    texts = [
        phone.get(url, headers=sent).text for url in urls for sent in ({}, {"HX-Request": "true", "Seen-Revision": "0"})
    ]
    return re.sub(r'name="(key|csrfmiddlewaretoken)" value="\w+"|Revision": "\w+|\d\d:\d\d', "", "\n".join(texts))


def look_the_same(visit, evening, viewer, *alternatives):
    seen = set()
    for act in alternatives:
        with transaction.atomic():
            act()
            seen.add(pages_for(visit, evening, viewer))
            transaction.set_rollback(True)
    return len(seen) == 1


def test_no_page_gives_away_a_choice_or_the_next_opponent_before_the_draw(visit, evening, four):
    ada, _, cy, _ = four
    evening.win(ada, hp=3)
    evening.win(cy)

    def choices(stay, dice=0, drinks=False):
        for _ in range(dice):
            evening.act_for(rounds.rest, ada, sides=10)
        if drinks:
            evening.act_for(rounds.drink, ada)
        evening.act_for(rounds.stay_or_quit, ada, stay=stay)
        assert len(evening.state.bouts) == 2

    ways = [lambda: choices(False), lambda: choices(True, dice=3), lambda: choices(True, drinks=True)]
    assert look_the_same(visit, evening, cy, *ways)
    assert not look_the_same(visit, evening, ada, *ways[:2])


def test_no_page_gives_away_a_change_of_mind_before_the_draw(visit, evening):
    ada, bo = evening.character("Ada"), evening.character("Bo")
    evening.begin()
    evening.act_for(rounds.stay_or_quit, ada, stay=True)
    assert look_the_same(
        visit, evening, bo, lambda: None, lambda: evening.act_for(rounds.stay_or_quit, ada, stay=False)
    )
    evening.act_for(rounds.stay_or_quit, ada, stay=False)
    evening.draw()
    assert "Ada has decided again." in visit(bo.player).reads(reverse("campaign_log", args=[evening.campaign.slug]))


def test_a_note_about_an_npcs_pot_stays_with_the_gm(visit, evening):
    ada, npc = evening.character("Ada"), evening.npc("Grim")
    evening.begin()
    adjustments.adjust_contender(evening.as_gm(), contender=npc, what="pot", amount=5, note="For having AC 17")
    assert "AC 17" not in pages_for(visit, evening, ada)


def test_nothing_that_the_gm_is_told_on_a_shared_screen_holds_an_npcs_figures(evening, gm):
    ada, npc = (
        evening.character("Ada"),
        evening.npc("Grim", CharacterStats(hit_dice=(10,), scores=(30,) * 6, max_hp=173)),
    )
    evening.begin()
    evening.draw()
    for contender, reply in ((ada, "pass"), (npc, "rush"), (ada, 1), (npc, 20), (npc, "strike"), (npc, 9)):
        evening.answer(contender, reply)
    screen = f"{evening.bout_of(npc).get_absolute_url()}?table=yes"
    assert "173" not in gm.reads(reverse("tournament_tv", args=[evening.tournament.slug]))
    assert "173" not in gm.reads(gm.form(screen, "paper").send(side=1, hp=500))
    asked = gm.question(gm.form(screen, "adjust").send(side=1, what="last_roll", amount=1, note="Rage"))
    assert "Grim, strike: 9. Grim hits" in asked


def test_no_page_gives_away_a_lull_choice_before_both_have_chosen(visit, evening, four):
    ada, bo, *_ = four
    choices = [lambda choice=choice: evening.answer(ada, choice) for choice in ("rush", "circle", "pass")]
    assert look_the_same(visit, evening, bo, *choices)
    evening.answer(ada, "circle")
    evening.answer(bo, "rush")
    assert "Ada: Circle. Bo: Rush." in visit(bo.player).reads(evening.bout_of(bo))


def test_no_page_shows_a_player_an_npcs_scores_bonuses_ac_or_exact_hp(visit, evening):
    ada, npc = evening.character("Ada"), evening.npc("Grim")
    evening.begin()

    def fight(scores, ac, max_hp):
        build = CharacterStats(hit_dice=(10,) * 3, scores=scores, ac=ac, max_hp=max_hp)
        adjustments.edit_contender(
            evening.as_gm(), contender=npc, name="Grim", about="Grim.", build=build, note=f"AC {ac}"
        )
        evening.draw()
        evening.tournament.bouts.update(slug="thesameone")
        for fighter, reply in zip([ada, npc] * 4, ["rush", "rally", 20, 1, "strike", None, 19, None], strict=True):
            evening.answer(fighter, *[reply] * bool(reply))
        evening.answer(ada, 5)
        evening.answer(npc, 1)
        bouts.adjust_in_bout(
            evening.as_gm(), bout=evening.bout_of(npc), side=1, what="hp", amount=-ac, note=f"Has {max_hp}"
        )
        assert f"AC {ac}" in visit(evening.gm).reads(evening.bout_of(npc))

    assert look_the_same(visit, evening, ada, lambda: fight((8,) * 6, 11, 90), lambda: fight((18,) * 6, 14, 70))
    fight((8,) * 6, 11, 20)
    assert "Grim Below half HPNPC · 3 hit dice" in visit(ada.player).reads(evening.bout_of(ada))


def test_neither_games_pages_show_the_others_words(visit, evening, four, table, red):
    gm, slug = visit(evening.gm), evening.campaign.slug
    urls = [reverse(route, args=[slug]) for route in ("campaign", "people", "campaign_log", "settings", "ring_rules")]
    for where in (
        *urls,
        evening.tournament,
        reverse("tournament_tv", args=[evening.tournament.slug]),
        four[0],
        evening.bout_of(four[0]),
        reverse("enter", args=[evening.tournament.slug]),
    ):
        assert not re.findall(
            r"(?i)\b(mordheim|gc|teams?|wagers?|warbands?|odds|organisers?|rosters?|gold)\b", gm.reads(where)
        )
    assert {gm.get(reverse(route, args=[slug])).status_code for route in ("found", "standings", "house_rules")} == {404}
    for route in ("campaign", "people", "campaign_log", "settings", "campaign_rules"):
        page = visit(table.organiser).reads(reverse(route, args=[table.campaign.slug]))
        assert not re.findall(r"\b(GP|GM|NPC|[Tt]ournament|5th)\b", page)
