from django.apps import AppConfig


class LeagueConfig(AppConfig):
    name = "pitfighter.league"
