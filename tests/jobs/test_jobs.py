"""Background jobs: what shows while they run, and what is left when they fail or their worker dies."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from campaigns.models import Campaign, Ruleset
from campaigns.rules.refusal import Refusal
from pitfighter.hosting.campaign_deletion import delete_discarded_campaigns
from pitfighter.jobs import services
from pitfighter.jobs.models import Job, JobState
from pitfighter.sample import services as sample
from tests.background import exported, imported, work
from tests.database import row_counts
from tests.site.world import World
from tests.table import fresh


@pytest.fixture
def phone(table, visit, small_sample):
    return visit(table.player("Anna"))


def stop_at_the_evening(monkeypatch, failure):
    """By then the league is whole."""

    def fail(*args):
        raise failure

    monkeypatch.setattr(sample, "build_evening", fail)


def lose_the_worker():
    Job.objects.update(touched_at=timezone.now() - timedelta(minutes=1))
    services.maintain_jobs()


def test_the_sample_is_built_once_and_appears_only_when_all_of_it_is_whole(phone, monkeypatch):
    (page,) = {phone.post(reverse("sample")).url for _ in range(2)}
    assert "Waiting for its turn" in phone.reads(page)
    halfway, build_evening = {}, sample.build_evening

    def look_and_carry_on(*args):
        league = Campaign.objects.get(is_sample=True)
        halfway.update(job=phone.reads(page), home=phone.reads("/"), league=phone.get(league).status_code)
        return build_evening(*args)

    monkeypatch.setattr(sample, "build_evening", look_and_carry_on)
    work()
    assert "33% done" in halfway["job"]
    assert "The Sump Street Pits" not in halfway["home"]
    assert halfway["league"] == 404
    assert "The book is open" in phone.reads(phone.get(page).url)
    assert "The Cellar Ring" in phone.reads("/")
    assert phone.post(reverse("sample")).url == phone.get(page).url


def test_a_job_is_its_own_users_to_see(phone, table, visit):
    assert visit(table.organiser).get(phone.post(reverse("sample")).url).status_code == 404


def test_a_job_that_is_refused_says_why_and_leaves_nothing(phone, monkeypatch):
    before, page = row_counts(), phone.post(reverse("sample")).url
    stop_at_the_evening(monkeypatch, Refusal("No ring."))
    work()
    assert "No ring." in phone.reads(page)
    assert "It failed. No ring." in phone.reads("/")
    delete_discarded_campaigns()
    assert row_counts() == before


def test_a_job_whose_worker_dies_is_started_again_once(phone, monkeypatch):
    page = phone.post(reverse("sample")).url
    stop_at_the_evening(monkeypatch, SystemExit())
    for state in (JobState.WAITING, JobState.FAILED):
        with pytest.raises(SystemExit):
            work()
        services.maintain_jobs()
        assert Job.objects.get().state == JobState.RUNNING
        lose_the_worker()
        assert Job.objects.get().state == state
    assert "The server was stopped" in phone.reads(page)
    assert list(Campaign.objects.filter(is_sample=True).values_list("state", flat=True)) == ["discarded"] * 2


def test_a_job_that_was_queued_before_its_function_was_moved_is_still_done(phone):
    phone.post(reverse("sample"))
    lose_the_worker()
    assert DBTaskResult.objects.count() == 1
    long_ago = timezone.now() - timedelta(minutes=5)
    DBTaskResult.objects.update(task_path="pitfighter.gone.sample", status="FAILED", started_at=long_ago)
    lose_the_worker()
    work()
    assert Job.objects.get().state == JobState.DONE


@pytest.mark.long
def test_a_discarded_campaign_goes_whole_and_takes_nothing_of_another_with_it(db):
    kept = [World().campaign, Campaign.objects.get(game="fifth")]
    files, before = [exported(each) for each in kept], row_counts()
    for file in files:
        Campaign.objects.filter(pk=imported(file).pk).update(state=Campaign.State.DISCARDED)
    Ruleset.for_data({"used by": "nobody"})
    delete_discarded_campaigns()
    assert row_counts() == before
    assert [exported(fresh(each)) for each in kept] == files
