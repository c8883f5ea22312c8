"""The pages on which posts are written, and what other pages need to show them. Each of those takes one query."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from campaigns.forms.base import PageForm
from campaigns.forms.posts import PostForm
from campaigns.models import Fixture, Match, Member, Post, PostKind, Team, Warrior
from campaigns.models.post import LONGEST, MOST_COMMENTS, PERSONAL, PostSubject
from campaigns.services import posts
from campaigns.views.pages import PAGE_LENGTH, EitherGamePage, Page, paged


@dataclass(frozen=True)
class CommentThread:
    """One page of comments, oldest first. Page 1 has the latest."""

    comments: list[Post]
    number: int
    has_earlier: bool


def write_team_story_page(request: HttpRequest, slug: str) -> HttpResponse:
    return _new_post(Page(request, teams__slug=slug), PostKind.STORY, Team.objects.get(slug=slug))


def write_story_or_epitaph_page(request: HttpRequest, slug: str, kind: PostKind) -> HttpResponse:
    page = Page(request, teams__warriors__slug=slug)
    return _new_post(page, kind, Warrior.objects.select_related("team__owner").get(slug=slug))


def write_match_account_page(request: HttpRequest, slug: str) -> HttpResponse:
    return _new_post(Page(request, matches__slug=slug), PostKind.ACCOUNT, Match.objects.get(slug=slug))


def edit_written_rules_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = EitherGamePage(request, slug=slug)
    return _new_post(page, PostKind.HOUSE_RULES, page.campaign)


def _new_post(page: Page, kind: PostKind, subject: PostSubject) -> HttpResponse:
    earlier = Post.objects.post_to_replace(page.member, kind, subject)
    post = earlier or Post.unsaved(page.member, kind, subject)
    # Somebody who has lost the right since they began typing is told so with their text still on the page.
    if (reason := posts.why_cannot_write_post(page.member, kind, subject)) and "text" not in page.request.POST:
        raise PermissionDenied(reason)
    page.on_quietly(
        "save",
        PostForm,
        lambda f: posts.write_post(f.actor, kind=kind, subject=subject, text=f.text, is_public=f.is_public),
    )
    return _submit_or_edit(page, post, may_edit=not reason)


def edit_post_page(request: HttpRequest, slug: str, post_slug: str) -> HttpResponse:
    """Its address names the campaign too, so that it can still say what became of a post that has been removed."""
    page = EitherGamePage(request, slug=slug)
    post = page.campaign.posts.select_related("author", "team", "warrior", "match").filter(slug=post_slug).first()
    if post is None:
        page.status = 422 if request.method == "POST" else 404
        return page.render("campaigns/posts/removed.html", {})
    if not post.may_be_removed_by(page.member) and "text" not in request.POST:
        raise PermissionDenied(f"Only its author or {page.campaign.organiser_title} can change that.")
    page.on_quietly("save", PostForm, lambda f: posts.edit_post(f.actor, post=post, text=f.text, is_public=f.is_public))
    page.on_quietly("remove", PageForm, lambda f: posts.remove_post(f.actor, post=post))
    return _submit_or_edit(page, post, may_edit=post.may_be_edited_by(page.member))


def _submit_or_edit(page: Page, post: Post, *, may_edit: bool) -> HttpResponse:
    if page.submit():
        return page.redirect(post)
    context = {
        "post": post,
        "may_edit": may_edit,
        "may_remove": "remove" in page.handlers and post.may_be_removed_by(page.member),
        "is_short": post.kind in (PostKind.EPITAPH, PostKind.COMMENT),
        "may_be_public": post.kind in PERSONAL,
        "post_form": page.form(PostForm, text=post.text, is_public=post.is_public),
        "longest": LONGEST[PostKind(post.kind)],
    }
    return page.render("campaigns/posts/edit.html", context)


def announcements_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = EitherGamePage(request, slug=slug)
    page.on_quietly("announce", PostForm, lambda f: posts.announce(f.actor, text=f.text))
    if page.submit():
        return page.redirect(request.path)
    rows = paged(request, Post.objects.about(page.campaign, PostKind.ANNOUNCEMENT).reverse())
    context = {"rows": rows, "post_form": page.form(PostForm), "longest": LONGEST[PostKind.ANNOUNCEMENT]}
    return page.render("campaigns/posts/announcements.html", context)


def written_rules_page(request: HttpRequest, slug: str) -> HttpResponse:
    page = EitherGamePage(request, slug=slug)
    post = Post.objects.about(page.campaign, PostKind.HOUSE_RULES).first()
    return page.render("campaigns/posts/written_rules.html", {"post": post})


def stories_context(page: Page, subject: Team | Warrior, owner: Member) -> dict[str, Any]:
    written = list(Post.objects.about(subject, PostKind.STORY, PostKind.EPITAPH))
    may_write = page.member.plays_for(owner) and not page.archived
    own = {each.kind for each in written if each.author_id == page.member.pk}
    return {
        "stories": [each for each in written if each.kind == PostKind.STORY],
        "epitaphs": [each for each in written if each.kind == PostKind.EPITAPH],
        "may_write_story": may_write and PostKind.STORY not in own,
        "may_write_epitaph": may_write and PostKind.EPITAPH not in own,
    }


def add_comment_handler(page: Page, subject: Match | Fixture) -> None:
    page.on_quietly(
        "comment", PostForm, lambda f: posts.write_post(f.actor, kind=PostKind.COMMENT, subject=subject, text=f.text)
    )


def comments_and_accounts_context(
    page: Page, subject: Match | Fixture, players: Iterable[Member] = ()
) -> dict[str, Any]:
    """A page of the thread. A match's accounts come in the same query, and `players` are who can give one."""
    asked = page.query_param("comments")
    number = next((each for each in range(1, MOST_COMMENTS) if str(each) == asked), 1)
    start = (number - 1) * PAGE_LENGTH
    # One more than is shown, which tells whether there are earlier ones.
    wanted = Q(pk__in=Post.objects.comments_on(subject).reverse().values("pk")[start : start + PAGE_LENGTH + 1])
    if isinstance(subject, Match):
        wanted |= Q(kind=PostKind.ACCOUNT, match=subject)
    written = list(Post.objects.filter(wanted).select_related("author"))
    comments = [each for each in written if each.kind == PostKind.COMMENT]
    accounts = [each for each in written if each.kind == PostKind.ACCOUNT]
    may_give_one = isinstance(subject, Match) and not posts.why_cannot_write_match_account(
        page.member, subject, players
    )
    has_given_one = any(each.author_id == page.member.pk for each in accounts)
    return {
        "thread": CommentThread(comments[-PAGE_LENGTH:], number, has_earlier=len(comments) > PAGE_LENGTH),
        "accounts": accounts,
        "may_write_account": may_give_one and not has_given_one and not page.archived,
        "post_form": page.form(PostForm),
        "longest": LONGEST[PostKind.COMMENT],
    }
