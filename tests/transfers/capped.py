"""Reading a file in a process that is ended after 2 s of work, and cannot have more than 250 MB."""

import io
import multiprocessing
import resource
import signal
from concurrent.futures import ProcessPoolExecutor

import django

django.setup()

from django.utils.http import urlsafe_base64_encode  # noqa: E402

from campaigns.forms.house_rules import RulesFileForm  # noqa: E402
from campaigns.models import Campaign  # noqa: E402
from campaigns.rules import edits  # noqa: E402
from campaigns.rules.refusal import Refusal, refuse_if_problems  # noqa: E402
from campaigns.rules.rulebook import shipped_rules  # noqa: E402
from pitfighter.transfers.campaign_file.importing import checked_rows  # noqa: E402
from pitfighter.transfers.campaign_file.reading import CampaignFile  # noqa: E402
from pitfighter.transfers.roster_files import parsing  # noqa: E402

SECONDS, BYTES = 2, 250_000_000
# Each process is forked from one that has loaded this module, so starting Django is not counted against it.
RULES = shipped_rules()
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([__name__])


def capped(read, content):
    """The words that it is refused with, if it is. Going over a cap is a BrokenProcessPool or a MemoryError."""
    with ProcessPoolExecutor(1, FORKS) as process:
        return process.submit(_run, read, content.encode() if isinstance(content, str) else content).result()


def _run(read, content):
    for cap, most in ((resource.RLIMIT_CPU, SECONDS), (resource.RLIMIT_AS, BYTES), (resource.RLIMIT_CORE, 0)):
        resource.setrlimit(cap, (most, most))
    # Out of memory, a library may hang without working.
    signal.alarm(120)
    try:
        read(content)
    except Refusal as refusal:
        return str(refusal)
    return ""


def roster(content):
    return parsing.match_to_rules(RULES, parsing.parse_file(content))


def rules_file(content):
    form = RulesFileForm({"content": urlsafe_base64_encode(content)}, campaign=Campaign())
    refuse_if_problems(form.errors.get("file", []))
    return edits.edited_rules(edits.merge_edits({}, form.cleaned_data["file"]))


def campaign_file(content):
    for _ in checked_rows(CampaignFile(io.BytesIO(content))):
        pass
