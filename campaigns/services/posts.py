"""Writing, editing and removing posts.

No sentence in the log quotes one. Their actions name no team or match either, so they are no part of any match's log
or of anything that can be undone, and a locked roster is nothing to them.
"""

from collections.abc import Iterable

from campaigns.confirmation import ask_to_confirm
from campaigns.gateway import require_organiser, service
from campaigns.models import Action, ActionKind, Fixture, Match, Member, Phase, Post, PostKind, Team, Warrior
from campaigns.models.post import LONGEST, MOST_COMMENTS, MOST_POSTS, ORGANISERS_ONLY, PERSONAL, PostSubject
from campaigns.rules.refusal import Refusal
from campaigns.rules.words import counted
from campaigns.stale_forms import require_unchanged


@service(ActionKind.WRITE_POST)
def write_post(action: Action, *, kind: PostKind, subject: PostSubject, text: str, is_public: bool = False) -> None:
    """Adds a post. Where there can be only one, it replaces the one that its sender was shown."""
    _write(action, kind, subject, text, is_public)


@service(ActionKind.ANNOUNCE)
def announce(action: Action, *, text: str) -> None:
    _write(action, PostKind.ANNOUNCEMENT, action.campaign, text, is_public=False)


@service(ActionKind.EDIT_POST)
def edit_post(action: Action, *, post: Post, text: str, is_public: bool = False) -> None:
    if not post.may_be_edited_by(action.actor):
        if post.kind in ORGANISERS_ONLY:
            require_organiser(action, f"change {post}")
        raise Refusal(f"Only {post.author} can change what they wrote.", forbidden=True)
    _replace(action, post, text, is_public)


@service(ActionKind.REMOVE_POST)
def remove_post(action: Action, *, post: Post) -> None:
    is_own = post.author == action.actor and post.kind != PostKind.HOUSE_RULES
    if not is_own:
        require_organiser(action, f"remove {post}")
        action.say(f"{action.actor} removed {post}.")
    require_unchanged(
        action, "It has been changed since this page was opened. Read it again first.", text=post.shown_version
    )
    question = f"Remove your {post.title}?" if is_own else f"Remove {post}?"
    ask_to_confirm(action, question, "The text is erased for everyone, and cannot be brought back.", yes="Remove")
    post.delete()


def warn_of_lost_comments(action: Action, fixtures: Iterable[Fixture]) -> None:
    """Asks first if any comments would be deleted with these fixtures."""
    if count := Post.objects.filter(fixture__in=fixtures).count():
        warning = f"{counted(count, 'comment')} will be erased too, and cannot be brought back."
        ask_to_confirm(action, "Drop this fixture?", warning, yes="Drop it")


def why_cannot_write_post(member: Member, kind: PostKind, subject: PostSubject) -> str:
    """Why this member cannot add such a post, if they cannot. For a guest, an organiser writes in their own name."""
    if kind in ORGANISERS_ONLY:
        return "" if member.is_organiser else f"Only {member.campaign.organiser_title} can write that."
    if isinstance(subject, Match):
        if kind == PostKind.COMMENT:
            return ""
        return why_cannot_write_match_account(
            member, subject, (each.player for each in subject.entrants.select_related("player"))
        )
    if isinstance(subject, Team | Warrior):
        owner = (subject if isinstance(subject, Team) else subject.team).owner
        if not member.plays_for(owner):
            return f"Only {owner} can write the {kind.label} of {subject}."
        if kind == PostKind.EPITAPH and isinstance(subject, Warrior) and not subject.is_dead:
            return f"{subject} is not dead, and needs no epitaph."
    return ""


def why_cannot_write_match_account(member: Member, match: Match, players: Iterable[Member]) -> str:
    if match.is_in_progress or match.phase == Phase.CALLED_OFF:
        return f"{match} has not been fought to its end."
    return "" if any(map(member.plays_for, players)) else f"Only those who played in {match} can give an account of it."


def _write(action: Action, kind: PostKind, subject: PostSubject, text: str, is_public: bool) -> None:
    author = action.actor
    if reason := why_cannot_write_post(author, kind, subject):
        raise Refusal(reason, forbidden=True)
    if earlier := Post.objects.post_to_replace(author, kind, subject):
        _replace(action, earlier, text, is_public)
        return
    if kind in (*PERSONAL, PostKind.HOUSE_RULES):
        require_unchanged(action, "That has been removed since this page was opened. Save to write it anew.", text=None)
    _require_fits(kind, text)
    _require_room(action, kind, subject)
    post = Post.unsaved(author, kind, subject)
    post.text, post.is_public, post.written_at = text, is_public and kind in PERSONAL, action.at
    post.save()
    if kind == PostKind.ANNOUNCEMENT:
        action.say(f"{author} made an announcement.")
    elif kind != PostKind.COMMENT:
        action.say(f"{author} wrote {'their' if kind in PERSONAL else 'the'} {post.title}.")


def _replace(action: Action, post: Post, text: str, is_public: bool) -> None:
    news = "That has been changed since this page was opened, and is shown as it now stands. Save again to replace it."
    require_unchanged(action, news, text=post.shown_version)
    _require_fits(PostKind(post.kind), text)
    if text != post.text:
        post.text, post.author, post.edited_at = text, action.actor, action.at
        if post.kind == PostKind.HOUSE_RULES:
            action.say(f"{action.actor} changed {post}.")
    post.is_public = is_public and post.kind in PERSONAL
    post.save()


def _require_fits(kind: PostKind, text: str) -> None:
    if len(text) > LONGEST[kind]:
        raise Refusal(f"That is {len(text):,} characters long, and the most is {LONGEST[kind]:,}.", field="text")


def _require_room(action: Action, kind: PostKind, subject: PostSubject) -> None:
    in_thread = Post.objects.comments_on(subject).count() if isinstance(subject, Match | Fixture) else 0
    if kind == PostKind.COMMENT and in_thread >= MOST_COMMENTS:
        raise Refusal(f"This thread is full, at {MOST_COMMENTS} comments.")
    if action.campaign.posts.count() >= MOST_POSTS:
        raise Refusal(f"A campaign holds at most {MOST_POSTS:,} stories, comments and the like. Remove some first.")
