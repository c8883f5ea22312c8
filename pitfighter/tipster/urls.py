from django.urls import path

from pitfighter.tipster import views

urlpatterns = [
    path("c/<slug:slug>/tipster/", views.tipster_record_page, name="tipster"),
    path("c/<slug:slug>/tipster/not-applied/", views.rules_not_applied_page, name="not_applied"),
    path("t/<slug:slug>/spar/", views.spar_page, name="spar"),
]
