from django.urls import include, path

from pitfighter import calculator, views
from pitfighter.league import views as league
from pitfighter.sequence.views import affairs, aftermath, arena, match, referee, result, screen, tracker

urlpatterns = [
    path("", league.home, name="home"),
    path("healthz", views.healthz),
    path("calculator/", calculator.calculator, name="calculator"),
    path("campaigns/sample/", league.sample_league, name="sample"),
    path("c/<slug:slug>/", league.overview, name="campaign"),
    path("c/<slug:slug>/matches/", league.history, name="history"),
    path("c/<slug:slug>/matches/new/", match.propose, name="propose"),
    path("c/<slug:slug>/wagers/", league.wagers, name="wagers"),
    path("m/<slug:slug>/", match.match_page, name="match"),
    path("m/<slug:slug>/arena/", arena.arena_page, name="arena"),
    path("m/<slug:slug>/tracker/", tracker.tracker_page, name="tracker"),
    path("m/<slug:slug>/referee/", referee.referee_page, name="referee"),
    path("call/<slug:slug>/", referee.call_page, name="call"),
    path("m/<slug:slug>/screen/", screen.screen, name="screen"),
    path("m/<slug:slug>/result/", result.result_form, name="result"),
    path("m/<slug:slug>/log/", match.log, name="log"),
    path("t/<slug:slug>/affairs/", affairs.affairs, name="affairs"),
    path("after/<slug:slug>/", aftermath.aftermath, name="aftermath"),
    path("", include("pitfighter.accounts.urls")),
    path("", include("campaigns.urls")),
]
