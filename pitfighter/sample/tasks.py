from campaigns.models import Game, Member
from pitfighter.jobs.models import Job
from pitfighter.jobs.services import job_task
from pitfighter.sample import services as sample
from pitfighter.sample.week import fill_inboxes


@job_task
def build_sample(job: Job) -> None:
    """The same as the `demo` command's, with guests for players."""
    guests = [None] * sample.TEAMS
    league = sample.build_league(job, guests, matches=sample.MATCHES)
    job.leads_to = league.get_absolute_url()
    job.outcome = "The league is ready."
    # They may have deleted the last sample's league and kept its evening.
    if not Member.objects.seats_of(job.user_id).filter(campaign__is_sample=True, campaign__game=Game.FIFTH):
        job.outcome += f" So is {sample.build_evening(job, guests)}, a 5th edition evening."
    fill_inboxes(league)
