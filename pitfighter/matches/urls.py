from django.urls import path

from pitfighter.matches.views import (
    arena,
    between_matches,
    house_teams,
    leadership,
    magic,
    match,
    post_match,
    proposal,
    referee,
    replay,
    result,
    shop,
    strike_order,
    tracker,
    tv,
)

urlpatterns = [
    path("c/<slug:slug>/matches/new/", proposal.propose_match_page, name="propose"),
    path("c/<slug:slug>/house-teams/", house_teams.house_teams_page, name="house_teams"),
    path("m/<slug:slug>/", match.match_page, name="match"),
    path("m/<slug:slug>/arena/", arena.arena_page, name="arena"),
    path("m/<slug:slug>/tracker/", tracker.tracker_page, name="tracker"),
    path("m/<slug:slug>/leadership/", leadership.leadership_page, name="leadership"),
    path("m/<slug:slug>/cast/", magic.cast_spell_page, name="cast"),
    path("m/<slug:slug>/order/", strike_order.strike_order_page, name="strike_order"),
    path("m/<slug:slug>/referee/", referee.referee_page, name="referee"),
    path("call/<slug:slug>/", referee.referee_call_page, name="call"),
    path("m/<slug:slug>/screen/", tv.tv_page, name="tv"),
    path("m/<slug:slug>/replay/", replay.replay_page, name="replay"),
    path("m/<slug:slug>/result/", result.result_page, name="result"),
    path("t/<slug:slug>/affairs/", between_matches.between_matches_page, name="between_matches"),
    path("t/<slug:slug>/hire/", shop.hire_page, name="hire"),
    path("t/<slug:slug>/rare-items/", shop.rare_items_page, name="rare_items"),
    path("after/<slug:slug>/", post_match.post_match_page, name="post_match"),
]
