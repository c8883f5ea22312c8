"""How long anybody waits for the write lock, while the heaviest work that the site does is going on."""

import io
from collections.abc import Callable
from time import monotonic, sleep

from django.db import transaction
from django.utils import timezone

from bench.phone import Phone
from bench.scene import Scene
from campaigns.models import Campaign
from campaigns.models.base import new_token
from campaigns.services import fixtures, house_rules
from pitfighter.corrections.services import amend
from pitfighter.jobs import services as jobs
from pitfighter.jobs.models import Job, JobState
from pitfighter.league.services import seasons
from pitfighter.transfers.campaign_file import exporting

BETWEEN_FORMS = 0.2


def measure(small: Scene, large: Scene, port: int) -> None:
    _background_work(small, large, port)
    teams = list(large.campaign.teams.active().exclude(warband=""))
    for name, act in {
        "Changing a house rule": lambda: house_rules.edit_rules(large.actor, edits={"house": {"fighters": 8}}),
        "A round robin of 64": lambda: fixtures.draw_round_robin(
            large.actor, teams=teams[:64], at=timezone.now(), days=7
        ),
        "Closing a season": lambda: seasons.close_season(large.actor),
        "Voiding a match": lambda: amend.void_match(large.actor, match=large.report, reason="To time it"),
    }.items():
        with transaction.atomic():
            began = monotonic()
            act()
            print(f"{name}, in the large league, holds the lock for {1000 * (monotonic() - began):.0f} ms.")
            transaction.set_rollback(True)


def _background_work(small: Scene, large: Scene, port: int) -> None:
    phone, user = Phone(port, small.organiser.user), small.organiser.user
    people = small.pages["people"]

    def while_sending_forms(name: str, is_going_on: Callable[[], bool]) -> None:
        began, times = monotonic(), []
        while is_going_on():
            times.append(phone.send(people, "add_guest", name=new_token()))
            assert phone.status == 302
            sleep(BETWEEN_FORMS)
        print(f"{name} takes {monotonic() - began:.0f} s. The slowest of {len(times)} forms takes {max(times):.0f} ms.")

    def job(name: str, kind: str, upload: io.BytesIO | None = None) -> Job:
        started = jobs.start_job(kind, user=user, key=new_token(), title=name, upload=upload)
        while_sending_forms(name, lambda: Job.objects.get(pk=started.pk).is_under_way)
        assert Job.objects.get(pk=started.pk).state == JobState.DONE
        return started

    exporting.write_campaign_file(large.organiser, file := io.BytesIO())
    job("The sample league", "sample")
    imported = job(f"Importing the large league ({file.tell() / 10**6:.0f} MB)", "import", file)
    imported_campaign = Campaign.objects.filter(pk=imported.campaigns.get().pk)
    imported_campaign.update(state=Campaign.State.DISCARDED)
    while_sending_forms("Deleting it", imported_campaign.exists)
