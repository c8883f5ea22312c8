from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.views.pages import paged
from pitfighter.accounts.models import User
from pitfighter.notifications import inbox


def inbox_page(request: HttpRequest) -> HttpResponse:
    """Showing a notice is what marks it as read."""
    user = request.user
    assert isinstance(user, User)
    rows = paged(request, user.notices.select_related("campaign"))
    # These rows keep their old values, so the page can show which are new.
    unread = [notice for notice in rows if notice.is_unread]
    if unread or user.unread_notices:
        inbox.mark_read(user, unread)
    return render(request, "notifications/inbox.html", {"rows": rows, "days": inbox.KEPT_FOR.days})


def open_notice(request: HttpRequest, pk: int) -> HttpResponse:
    """Where a push or an email leads."""
    user = request.user
    assert isinstance(user, User)
    notice = user.notices.filter(pk=pk).first()
    if notice is None:
        return redirect("inbox")
    if notice.is_unread:
        inbox.mark_read(user, [notice])
    return redirect(notice.leads_to)
