"""The bracket can be read at every size: on a phone, on a laptop, and on a TV that nobody scrolls."""

import pytest
from django.urls import reverse

from campaigns.rules.user_text import NAME_LENGTH
from pitfighter.league.services import public_links
from pitfighter.tournaments.services import bouts
from tests.browser.page_checks import check_page, check_tv
from tests.table import fresh
from tests.tournaments.characters import ADA
from tests.tournaments.evening import Evening


@pytest.mark.parametrize("places", [4, 11, 64])
def test_the_bracket_from_the_entries_to_the_champion(phone, places):
    evening = Evening(places)
    for number in range(places):
        name = f"Brute {number}" + " von Hochmarktstein, the Unhanged Widowmaker of Middenheim" * (number % 3 == 0)
        evening.tournament.contenders.create(name=name[:NAME_LENGTH], entered_as=ADA.as_data(), player=evening.gm)
    public_links.set_public_link(evening.as_gm(), on=True)
    public_links.set_tv_link(evening.as_gm(), on=True)
    campaign, tv = fresh(evening.campaign), phone(width=1920, height=1080)

    def watch(step):
        tv.open(reverse("campaign_tv", args=[campaign.tv_token]))
        assert tv.page.evaluate("document.documentElement.scrollHeight <= innerHeight"), step
        if step in (1, "over"):
            check_tv(tv, f"bracket-{places}-{step}")

    evening.begin()
    watch("entries")
    while fresh(evening.tournament).stage != "over":
        # One quits before the second round, where there are enough for that.
        evening.draw(quitting=evening.state.undecided_contenders[:1] * (evening.next_round == 2 and places > 4))
        watch(evening.next_round - 1)
        for bout in evening.state.unfinished_bouts:
            bouts.concede(evening.as_gm(), bout=bout, side=bout.pk % 2)
    watch("over")
    check_page(phone(), f"bracket-{places}", reverse("public", args=[campaign.public_token]))
