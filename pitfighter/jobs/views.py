from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.middleware import stop_if_unchanged
from campaigns.views.pages import redirect_or_redraw
from pitfighter.jobs.models import Job, JobState


def job_page(request: HttpRequest, slug: str) -> HttpResponse:
    job = get_object_or_404(Job, slug=slug, user=request.user.pk)
    if job.state == JobState.DONE:
        if job.outcome:
            messages.success(request, job.outcome)
        return redirect_or_redraw(request, job.leads_to)
    revision = f"{job.state}-{job.percent}"
    stop_if_unchanged(request, revision)
    return render(request, "jobs/job.html", {"job": job, "revision": revision})
