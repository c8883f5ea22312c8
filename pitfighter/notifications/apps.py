from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "pitfighter.notifications"
