from django.urls import path

from pitfighter.league.views import downloads, fixture, history, home, organising, public, tables

urlpatterns = [
    path("", home.home, name="home"),
    path("c/<slug:slug>/", home.overview, name="campaign"),
    path("c/<slug:slug>/settings/", organising.campaign_settings, name="settings"),
    path("c/<slug:slug>/matches/", history.history, name="history"),
    path("c/<slug:slug>/history.csv", downloads.history_csv, name="history_csv"),
    path("c/<slug:slug>/fixtures/", organising.fixture_list, name="fixtures"),
    path("c/<slug:slug>/fixtures.ics", downloads.calendar, name="calendar"),
    path("c/<slug:slug>/log/", history.campaign_log, name="campaign_log"),
    path("c/<slug:slug>/standings/", tables.standings, name="standings"),
    path("c/<slug:slug>/standings.csv", downloads.standings_csv, name="standings_csv"),
    path("c/<slug:slug>/charts/", tables.chart_page, name="charts"),
    path("c/<slug:slug>/honours/", tables.honour_roll, name="honours"),
    path("c/<slug:slug>/graveyard/", tables.graveyard, name="graveyard"),
    path("c/<slug:slug>/bettors/", tables.bettors, name="bettors"),
    path("c/<slug:slug>/wagers/", tables.wagers, name="wagers"),
    path("c/<slug:slug>/wagers.csv", downloads.wagers_csv, name="wagers_csv"),
    path("fixture/<slug:slug>/", fixture.fixture_page, name="fixture"),
    path("m/<slug:slug>/log/", history.match_log, name="log"),
    path("m/<slug:slug>/text/", downloads.report_text, name="report_text"),
    path("t/<slug:slug>/past/", history.past_roster, name="past_roster"),
    path("t/<slug:slug>/text/", downloads.roster_text, name="roster_text"),
    path("p/<slug:token>/", public.standings, name="public"),
    path("p/<slug:token>/results/", public.results, name="public_results"),
    path("p/<slug:token>/fixtures.ics", public.calendar, name="public_calendar"),
    path("p/<slug:token>/m/<slug:slug>/", public.report, name="public_match"),
    path("p/<slug:token>/t/<slug:slug>/", public.roster, name="public_team"),
    path("p/<slug:token>/photos/<slug:slug>/<slug:size>.webp", public.photo, name="public_photo"),
]
