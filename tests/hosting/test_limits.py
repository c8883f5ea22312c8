import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from pitfighter import settings as shipped
from pitfighter.hosting.startup import static_version


def test_an_oversized_request_is_refused_by_its_stated_length(visit, table, red):
    phone = visit(red)
    for url, size, message in (
        (reverse("import_team", args=[table.campaign.slug]), 3_000_000, "at most 2 MB"),
        (reverse("login"), "0" * 20 + "3000000", "at most 2 MB"),
        (reverse("import_campaign"), 131_000_000, "at most 130 MB"),
    ):
        response = phone.post(url, {"file": SimpleUploadedFile("x", b"x")}, CONTENT_LENGTH=str(size))
        assert response.status_code == 413
        assert message in response.text


@pytest.mark.parametrize(
    ("forwarded", "address"),
    [
        ("203.0.113.1:5555", "203.0.113.1"),
        ("[2001:db8::1]:80", "2001:db8::1"),
        ("::1", "::1"),
        ("unknown", "127.0.0.1"),
    ],
)
def test_the_clients_address_is_read_however_the_proxy_writes_it(visit, settings, forwarded, address):
    settings.PROXIES = 1
    assert visit().get("/healthz", headers={"X-Forwarded-For": forwarded}).wsgi_request.META["REMOTE_ADDR"] == address


def test_rates_are_counted_for_each_account_or_address(visit, settings, monkeypatch, red, blue):
    settings.RATES = shipped.RATES | {"member": (2, 60)}
    monkeypatch.setattr("time.time", lambda: 10**9)
    cache.clear()
    phone, stranger, reset = visit(red), visit(), reverse("password_reset")
    assert [phone.send(red, "nothing").status_code for _ in range(3)] == [422, 422, 429]
    assert phone.get(red).status_code == 200
    assert visit(blue).send(blue, "nothing").status_code == 422
    assert [stranger.post(reset).status_code for _ in range(11)][-2:] == [200, 429]
    assert stranger.post(reset, REMOTE_ADDR="203.0.113.9").status_code == 200


def test_the_static_address_changes_with_any_file(tmp_path):
    (file := tmp_path / "a.css").write_text("a {}")
    before = static_version(tmp_path)
    file.write_text("b {}")
    assert static_version(tmp_path) != before
