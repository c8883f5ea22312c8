import secrets
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.management import BaseCommand, CommandError, call_command
from django.db import transaction

from pitfighter.accounts.models import User
from pitfighter.jobs.models import Job, JobState
from pitfighter.jobs.services import running_job
from pitfighter.sample import services as sample
from pitfighter.sample.week import fill_inboxes

MOST_TEAMS, MOST_MATCHES = 500, 5000


class Command(BaseCommand):
    help = "Builds a sample league and a sample 5th edition evening by playing them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--teams", type=int, default=sample.TEAMS)
        parser.add_argument(
            "--matches", type=int, default=sample.MATCHES, help="finished ones; one more has its book open"
        )
        parser.add_argument("--seed", type=int, default=sample.SEED)
        parser.add_argument("--password", help="for every account; made up if left out")

    def handle(self, *args: Any, teams: int, matches: int, seed: int, password: str | None, **options: Any) -> None:
        if not 2 <= teams <= MOST_TEAMS:
            raise CommandError(f"--teams takes 2 to {MOST_TEAMS}, not {teams}.")
        if not 0 <= matches <= MOST_MATCHES:
            raise CommandError(f"--matches takes 0 to {MOST_MATCHES}, not {matches}.")
        call_command("migrate", verbosity=0)
        chosen = password or secrets.token_urlsafe(9)
        organiser, *players = get_or_create_users(["organiser", *(f"player{n + 1}" for n in range(teams))], chosen)
        # Said first, so that an interrupted run does not leave accounts that nobody can open.
        self.stdout.write(f"Accounts: organiser, and player1 to player{teams}")
        if not password:
            self.stdout.write(f"Password: {chosen}")
        with running_job(Job.objects.create(user=organiser, title="Playing the demo").pk) as job:
            league = sample.build_league(job, players, matches=matches, seed=seed)
            evening = sample.build_evening(job, players, seed)
            job.leads_to = league.get_absolute_url()
            fill_inboxes(league)
        job.refresh_from_db()
        if job.state != JobState.DONE:
            raise CommandError(job.outcome)
        for each in (league, evening):
            self.stdout.write(f"{each.name} is ready, at {each.get_absolute_url()}")


@transaction.atomic
def get_or_create_users(usernames: list[str], password: str) -> list[User]:
    """An account that exists is used only if this is its password, since it may be somebody's real one."""
    existing = {user.username: user for user in User.objects.filter(username__in=usernames)}
    for user in {user.password: user for user in existing.values()}.values():
        if not user.check_password(password):
            raise CommandError(
                f"There is already an account called {user.username}. Give its password with --password,"
                " or set PITFIGHTER_DATA_DIR to another folder."
            )
    hashed = make_password(password)
    return [existing.get(name) or User.objects.create(username=name, password=hashed) for name in usernames]
