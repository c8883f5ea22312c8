from django.urls import path

from pitfighter.transfers import views

urlpatterns = [
    path("campaigns/import/", views.import_campaign, name="import_campaign"),
    path("c/<slug:slug>/campaign.json", views.export_campaign, name="export_campaign"),
    path("c/<slug:slug>/import/", views.import_team, name="import_team"),
    path("roster-template.csv", views.download_roster_template, name="roster_template"),
    path("t/<slug:slug>/team.json", views.export_team, name="export_team"),
]
