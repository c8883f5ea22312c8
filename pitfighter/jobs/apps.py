from django.apps import AppConfig


class JobsConfig(AppConfig):
    name = "pitfighter.jobs"
