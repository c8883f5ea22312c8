from django.urls import path

from pitfighter.notifications.chats.views import group_chat_page
from pitfighter.notifications.views import channels, inbox

urlpatterns = [
    path("notices/", inbox.inbox_page, name="inbox"),
    path("notices/<int:pk>/", inbox.open_notice, name="notice"),
    path("notices/settings/", channels.notice_settings_page, name="notice_settings"),
    path("notices/confirm/<str:token>/", channels.confirm_email, name="confirm_email"),
    path("notices/stop/<str:token>/", channels.stop_notices, name="stop_notices"),
    path("c/<slug:slug>/group-chat/", group_chat_page, name="group_chat"),
]
