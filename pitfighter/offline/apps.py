from django.apps import AppConfig


class OfflineConfig(AppConfig):
    name = "pitfighter.offline"
