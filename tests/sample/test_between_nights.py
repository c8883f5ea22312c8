"""What the sample league has besides its matches."""

from dataclasses import replace

import pytest
from django.urls import reverse

from campaigns.models import Campaign, PostKind
from campaigns.models.team import COLOURS
from campaigns.photos.limits import SIZES
from campaigns.photos.webp import validate_webp
from pitfighter.notifications.models import Notice
from pitfighter.sample.art.brush import TEAM_PAINTS
from pitfighter.sample.art.subjects import MiniatureSpec, PictureSpec
from pitfighter.sample.pictures import draw_pictures
from tests.background import work
from tests.factories import UserFactory
from wagers.models import FixtureWager

ORC = MiniatureSpec("Gruk", "azure", "orc-mob", "orc-boss", "orc", ("axe",), ("axe", "shield"), is_hero=True)


@pytest.mark.django_db
def test_the_sample_has_a_week_ahead_and_neither_publishes_nor_sends_anything(visit, small_sample, settings):
    phone = visit(user := UserFactory())
    phone.post(reverse("sample"))
    settings.HTTPS = settings.SENDS_MAIL = True
    work()
    league = Campaign.objects.get(game="mordheim")
    assert set(league.posts.values_list("kind", flat=True)) >= set(PostKind) - {PostKind.EPITAPH}
    assert FixtureWager.objects.in_force().exists()
    assert league.challenges.unanswered().get().challenged.owner.name == "Player 1"
    assert league.photos.exists()
    assert league.matches.get(number=1).app_fight.record["steps"]
    assert league.matches.get(phase="book").tip_fights
    assert league.fixtures.exclude(tip={}).exists()
    assert {notice.kind for notice in user.notices.all()} == {"challenge", "book"}
    assert (league.public_token, league.tv_token) == ("", "")
    assert set(Notice.objects.values_list("to_push", "to_email")) == {(False, False)}


def test_every_teams_colour_has_a_paint():
    assert tuple(TEAM_PAINTS) == COLOURS


def test_a_seed_draws_the_same_picture_again_and_a_campaigns_file_can_hold_it():
    portraits = [PictureSpec("portrait", "a", ((each,),)) for each in (ORC, ORC, replace(ORC, seed="Zog"))]
    scenes = [PictureSpec("banner", "a", ((ORC,) * 5,)), PictureSpec("fight", "a", ((ORC,) * 4,) * 2)]
    first, again, other, *_ = pictures = draw_pictures([*portraits, *scenes])
    assert first == again != other
    assert all(validate_webp(each[name], size) for each in pictures for name, size in SIZES.items())
