from django.urls import path

from pitfighter.offline import views

urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    # A service worker can act only for addresses beneath its own.
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("t/<slug:slug>/offline/", views.offline_roster, name="offline_roster"),
]
