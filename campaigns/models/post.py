"""What members write in their own words. The text is stored here alone, so deleting a row leaves no copy of it."""

from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from campaigns.models.base import SluggedModel
from campaigns.models.campaign import Campaign, Member
from campaigns.models.match import Match
from campaigns.models.season import Fixture
from campaigns.models.team import Team, Warrior

PostSubject = Campaign | Team | Warrior | Match | Fixture


class PostKind(models.TextChoices):
    STORY = "story", "story"
    EPITAPH = "epitaph", "epitaph"
    ACCOUNT = "account", "account"
    COMMENT = "comment", "comment"
    ANNOUNCEMENT = "announcement", "announcement"
    HOUSE_RULES = "house-rules", "written house rules"


# In characters.
LONGEST = {
    PostKind.STORY: 5_000,
    PostKind.EPITAPH: 200,
    PostKind.ACCOUNT: 5_000,
    PostKind.COMMENT: 1_000,
    PostKind.ANNOUNCEMENT: 2_000,
    PostKind.HOUSE_RULES: 20_000,
}
MOST_COMMENTS, MOST_POSTS = 500, 10_000
# An author has at most one of these on a subject, and can choose to show it on the public link.
PERSONAL = (PostKind.STORY, PostKind.EPITAPH, PostKind.ACCOUNT)
ORGANISERS_ONLY = (PostKind.ANNOUNCEMENT, PostKind.HOUSE_RULES)
SUBJECT_COLUMNS = ("team", "warrior", "match", "fixture")


def subject_lookup(subject: PostSubject) -> dict[str, PostSubject]:
    return {type(subject).__name__.lower(): subject}


def _only(column: str = "") -> Q:
    return Q(*((f"{each}__isnull", each != column) for each in SUBJECT_COLUMNS))


class PostQuerySet(models.QuerySet["Post"]):
    def about(self, subject: PostSubject, *kinds: PostKind) -> Self:
        return self.filter(kind__in=kinds, **subject_lookup(subject)).select_related("author")

    def comments_on(self, subject: Match | Fixture) -> Self:
        """A fixture and the match that it became have one thread."""
        if isinstance(subject, Match):
            thread = Q(match=subject) | Q(fixture__in=Fixture.objects.filter(match=subject))
        else:
            thread = Q(fixture=subject) | (Q(match=subject.match_id) if subject.match_id else Q())
        return self.filter(thread, kind=PostKind.COMMENT)

    def public_stories(self, team: Team) -> Self:
        """The team's own, and then its warriors'."""
        stories = self.filter(Q(team=team) | Q(warrior__in=team.warriors.all()), kind=PostKind.STORY, is_public=True)
        return stories.select_related("author", "warrior").order_by(F("warrior").asc(nulls_first=True), "pk")

    def post_to_replace(self, author: Member, kind: PostKind, subject: PostSubject) -> "Post | None":
        """The post that a new one would take the place of, where there can be only one."""
        if kind in PERSONAL:
            return self.about(subject, kind).filter(author=author).first()
        return self.about(subject, kind).first() if kind == PostKind.HOUSE_RULES else None


class Post(SluggedModel):
    """A text in Markdown. One with no team, warrior, match or fixture is about the campaign."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="posts")
    kind = models.CharField(max_length=16, choices=PostKind)
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="posts")
    warrior = models.ForeignKey(Warrior, models.PROTECT, null=True, related_name="posts")
    match = models.ForeignKey(Match, models.PROTECT, null=True, related_name="posts")
    fixture = models.ForeignKey(Fixture, models.CASCADE, null=True, related_name="posts")
    # Of the house rules, whoever last changed them.
    author = models.ForeignKey(Member, models.PROTECT, related_name="posts")
    text = models.TextField(max_length=max(LONGEST.values()))
    is_public = models.BooleanField(default=False)
    written_at = models.DateTimeField()
    edited_at = models.DateTimeField(null=True)

    objects = PostQuerySet.as_manager()

    class Meta:
        ordering = ("pk",)
        indexes = [models.Index(fields=("campaign", "kind"), name="posts_by_kind")]
        constraints = [
            models.CheckConstraint(
                condition=(Q(kind=PostKind.STORY) & (_only("team") | _only("warrior")))
                | (Q(kind=PostKind.EPITAPH) & _only("warrior"))
                | (Q(kind=PostKind.ACCOUNT) & _only("match"))
                | (Q(kind=PostKind.COMMENT) & (_only("match") | _only("fixture")))
                | (Q(kind__in=ORGANISERS_ONLY) & _only()),
                name="a_post_has_one_subject",
            ),
            models.CheckConstraint(condition=Q(is_public=False) | Q(kind__in=PERSONAL), name="comments_stay_private"),
            *(
                models.UniqueConstraint(
                    fields=(column, "kind", "author"),
                    condition=Q(kind__in=PERSONAL),
                    name=f"one_post_each_on_a_{column}",
                )
                for column in ("team", "warrior", "match")
            ),
            models.UniqueConstraint(
                fields=("campaign",), condition=Q(kind=PostKind.HOUSE_RULES), name="one_page_of_house_rules"
            ),
        ]

    def __str__(self) -> str:
        return f"the {self.title}" if self.kind == PostKind.HOUSE_RULES else f"{self.author}'s {self.title}"

    def get_absolute_url(self) -> str:
        """The page that it is read on."""
        if self.kind in ORGANISERS_ONLY:
            route = "announcements" if self.kind == PostKind.ANNOUNCEMENT else "written_rules"
            return reverse(route, args=[self.campaign.slug])
        return self.subject.get_absolute_url()

    @classmethod
    def unsaved(cls, author: Member, kind: PostKind, subject: PostSubject) -> Self:
        return cls(kind=kind, author=author, **{"campaign": author.campaign, **subject_lookup(subject)})

    @property
    def title(self) -> str:
        """What it is, such as "story of Red". It has none of the text, since it goes in the log."""
        if self.kind in ORGANISERS_ONLY:
            return self.get_kind_display()
        link = {PostKind.COMMENT: "on", PostKind.EPITAPH: "for"}.get(PostKind(self.kind), "of")
        return f"{self.get_kind_display()} {link} {self.subject}"

    @property
    def subject(self) -> PostSubject:
        return self.team or self.warrior or self.match or self.fixture or self.campaign

    @property
    def shown_version(self) -> list[object] | None:
        """What a form that changes or removes it must have been shown."""
        return [self.text, self.is_public] if self.pk else None

    def may_be_edited_by(self, member: Member) -> bool:
        if self.kind in ORGANISERS_ONLY and not member.is_organiser:
            return False
        return self.kind == PostKind.HOUSE_RULES or member.pk == self.author_id

    def may_be_removed_by(self, member: Member) -> bool:
        return member.is_organiser or (member.pk == self.author_id and self.kind != PostKind.HOUSE_RULES)
