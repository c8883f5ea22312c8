from django.urls import path

from campaigns.views import founding, people, teams, trading

urlpatterns = [
    path("campaigns/new/", people.new_campaign, name="new_campaign"),
    path("c/<slug:slug>/people/", people.members, name="people"),
    path("c/<slug:slug>/settings/", people.campaign_settings, name="settings"),
    path("c/<slug:slug>/found/", founding.found, name="found"),
    path("t/<slug:slug>/", teams.roster, name="team"),
    path("t/<slug:slug>/ledger/", teams.ledger, name="ledger"),
    path("t/<slug:slug>/manage/", teams.manage, name="manage"),
    path("t/<slug:slug>/hire/", trading.hire, name="hire"),
    path("t/<slug:slug>/armoury/", trading.armoury, name="armoury"),
    path("w/<slug:slug>/", teams.warrior, name="warrior"),
]
