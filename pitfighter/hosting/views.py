"""The health check, the CSRF failure page, and the site owner's backups."""

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models import Campaign
from pitfighter.hosting import backup_folder, daily_backup
from pitfighter.hosting.health import is_database_writable


def backups_page(request: HttpRequest) -> HttpResponse:
    _require_owner(request)
    context = {
        "is_automatic": daily_backup.is_automatic(),
        "copies": backup_folder.list_backups(backup_folder.BackupKind.DAILY),
        "failure": daily_backup.last_failure(),
        "folder": backup_folder.folder(),
        "latest": backup_folder.LATEST,
        "months": backup_folder.MONTHS,
    }
    return render(request, "hosting/backups.html", context)


def download_backup(request: HttpRequest, name: str) -> FileResponse:
    _require_owner(request)
    for copy in backup_folder.list_backups(backup_folder.BackupKind.DAILY):
        if copy.path.stem == name:
            filename = f"pitfighter-{copy.made:%Y-%m-%d}.sqlite3"
            return FileResponse(
                copy.path.open("rb"), as_attachment=True, filename=filename, content_type="application/vnd.sqlite3"
            )
    raise Http404


def _require_owner(request: HttpRequest) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the site's owner can see its backups.")


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return HttpResponse("database unavailable\n", status=503, content_type="text/plain")
    if not is_database_writable():
        return HttpResponse("cannot write: the disk may be full\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponse(status=401)
    message = "That page is from before you last logged in or out, or cookies are off. Go back, reload and try again."
    return render(request, "403.html", {"exception": message}, status=403)
