from django.urls import path

from pitfighter.sample import views

urlpatterns = [path("campaigns/sample/", views.open_or_build_sample, name="sample")]
