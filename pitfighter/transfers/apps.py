from django.apps import AppConfig


class TransfersConfig(AppConfig):
    name = "pitfighter.transfers"
