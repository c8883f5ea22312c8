from django.urls import path

from pitfighter.tournaments.views import bout, contender, tournament, tv

urlpatterns = [
    path("rules/fifth-edition/", tournament.fifth_edition_rules_page, name="fifth_rules"),
    path("c/<slug:slug>/ring-rules/", tournament.campaign_rules_page, name="ring_rules"),
    path("k/<slug:slug>/", tournament.tournament_page, name="tournament"),
    path("k/<slug:slug>/tv/", tv.tv_page, name="tournament_tv"),
    path("k/<slug:slug>/enter/", contender.entry_page, name="enter"),
    path("f/<slug:slug>/", contender.contender_page, name="contender"),
    path("f/<slug:slug>/edit/", contender.edit_contender_page, name="edit_contender"),
    path("b/<slug:slug>/", bout.bout_page, name="bout"),
]
