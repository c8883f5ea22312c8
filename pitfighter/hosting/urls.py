from django.urls import path

from pitfighter.hosting import events, views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("c/<slug:slug>/events/", events.event_stream, name="events"),
    path("backups/", views.backups_page, name="backups"),
    path("backups/<slug:name>/", views.download_backup, name="download_backup"),
]
