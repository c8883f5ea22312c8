from django.urls import path

from pitfighter.corrections import views

urlpatterns = [
    path("m/<slug:slug>/amend/", views.amend_page, name="amend"),
    path("m/<slug:slug>/void/", views.void_page, name="void"),
    path("c/<slug:slug>/undo/<slug:key>/", views.undo_page, name="undo"),
    path("t/<slug:slug>/correct/", views.correct_team_page, name="correct_team"),
    path("w/<slug:slug>/correct/", views.correct_warrior_page, name="correct_warrior"),
    path("member/<slug:slug>/remove/", views.remove_member_page, name="remove_member"),
]
