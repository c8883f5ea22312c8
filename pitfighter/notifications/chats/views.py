from django.http import HttpRequest, HttpResponse

from campaigns.forms.base import PageForm
from campaigns.views.pages import Page
from pitfighter.notifications.chats import services
from pitfighter.notifications.chats.forms import ChatTopicsForm, ConnectChatForm
from pitfighter.notifications.chats.providers import PROVIDERS
from pitfighter.notifications.models import GroupChat


def group_chat_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = Page(request, slug=slug)
    page.require_organiser("change the group chat")
    page.on(
        "connect",
        ConnectChatForm,
        lambda f: services.connect_chat(f.actor, provider=f.provider, secret=f.secret, chat_id=f.chat_id),
    )
    page.on("topics", ChatTopicsForm, lambda f: services.pick_chat_topics(f.actor, topics=f.topics))
    page.on_quietly("test", PageForm, lambda f: services.send_test_message(f.actor))
    page.on("disconnect", PageForm, lambda f: services.disconnect_chat(f.actor))
    if page.submit():
        return page.redirect()
    chat = GroupChat.objects.select_related("connected_by").filter(campaign=page.campaign).first()
    context = {
        "chat": chat,
        "chat_pk": chat and chat.pk,
        "providers": PROVIDERS,
        "connecting": page.form(ConnectChatForm),
        "picking": page.form(ChatTopicsForm, topics=chat and chat.topics),
    }
    return page.render("notifications/group_chat.html", context)
