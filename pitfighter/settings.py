"""One settings file, driven by the environment. docs/hosting.md lists the variables."""

import sys
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.contrib.messages import constants as messages
from platformdirs import user_data_dir

from pitfighter.hosting.startup import static_version, stored_secret

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_DIR = Path(env.str("PITFIGHTER_DATA_DIR", "") or user_data_dir("pitfighter", appauthor=False)).expanduser()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

SECRET_KEY = env.str("PITFIGHTER_SECRET_KEY", "") or stored_secret(DATA_DIR)
if len(SECRET_KEY) < 32:
    sys.exit("PITFIGHTER_SECRET_KEY is too short to be safe. Use 50 or more random characters.")
DEBUG = env.bool("PITFIGHTER_DEBUG", False)

# The address that other people reach the site at. Invite links and QR codes use it.
SITE_URL = env.str("PITFIGHTER_URL", "").rstrip("/")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [SITE_URL]

HTTPS = SITE_URL.startswith("https://")
# The server speaks only HTTP, so an HTTPS address means at least one proxy in front of it.
PROXIES = int(env.str("PITFIGHTER_PROXIES", "") or HTTPS)
if HTTPS:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST, SECURE_REDIRECT_EXEMPT = urlsplit(SITE_URL).netloc, ["^healthz$"]
    SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds())
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# So many in so many seconds, for each account, or without one for each address. Only forms and exports count.
RATES = {
    "member": (600, 60),
    "stranger": (120, 60),
    "log_in": (120, 60),
    "join": (300, 60),
    # Each browser's share of those two.
    "browser": (20, 60),
    "password_reset": (10, 3600),
    "delete_account": (10, 3600),
    "sample": (10, 3600),
    "import_campaign": (20, 3600),
    "export_campaign": (60, 3600),
}
_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": _IN_MEMORY, "OPTIONS": {"MAX_ENTRIES": 10_000}},
    # After each change every open page is fetched again, so the parts that all members see alike are rendered once.
    "pages": {"BACKEND": _IN_MEMORY, "LOCATION": "pages", "TIMEOUT": 900, "OPTIONS": {"MAX_ENTRIES": 400}},
}
# A result between eight full teams has a field for each pair of opponents.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

# Threads for GET requests, and as many again for POSTs. Forms with a file have their own.
SERVER_THREADS, UPLOAD_THREADS = 4, 2
# How long a form waits for the database's lock, in seconds.
LOCK_TIMEOUT = 8

if env.str("DATABASE_URL", ""):
    database = env.db_url("DATABASE_URL")
else:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "pitfighter.sqlite3"}
if database["ENGINE"].endswith("sqlite3"):
    database["CONN_MAX_AGE"] = None
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_TIMEOUT,
        # secure_delete zeroes a removed photo, which would otherwise stay in the file and in every later backup.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
    }
else:
    database["CONN_HEALTH_CHECKS"] = True
    _THREADS = 2 * SERVER_THREADS + UPLOAD_THREADS + 1
    database.setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": _THREADS, "timeout": 10}
DATABASES = {"default": database}
# Any queue is allowed, since each service that is sent to has its own.
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": []}}
# By Job.kind, which is stored, so that the tasks can move.
JOB_TASKS = {
    "import": "pitfighter.transfers.campaign_file.importing.import_campaign",
    "sample": "pitfighter.sample.tasks.build_sample",
}
# Between transactions, background work waits for this share of the time that it has just worked.
PAUSE_BETWEEN_STEPS = 0.5
# The worker calls each of these every few seconds. Each decides for itself whether anything is due.
PERIODIC_TASKS = [
    "pitfighter.jobs.services.maintain_jobs",
    "pitfighter.matches.services.house_turns.take_overdue_turns",
    "pitfighter.matches.services.set_times.start_due_matches",
    "pitfighter.matches.services.app_fights.advance_due_fights",
    "pitfighter.hosting.campaign_deletion.delete_discarded_campaigns",
    "pitfighter.hosting.daily_backup.back_up_if_due",
    "pitfighter.notifications.periodic.maintain_notices",
    "pitfighter.notifications.chats.news.post_digests",
    "pitfighter.notifications.delivery.start_senders",
]
# The same, but several times a second, since somebody is watching for what they do.
PROMPT_TASKS = ["pitfighter.matches.services.tips.work_out_tips_and_spars"]
# How many simulated fights a tip is from, and each side of a spar.
TIP_FIGHTS = 2000
# What an app keeps true whatever a service does. Each is part of any action that can change a match or more.
ACTION_HOOKS_AFTER_SERVICE = [
    "wagers.fixture_services.refund_lapsed_wagers",
    "wagers.shortfalls.refund_stakes_of_owners_short_of_gold",
]
# The gateway calls each of these with every action, in its transaction. One that has nothing to say makes no query.
ACTION_HOOKS_BEFORE_COMMIT = [
    "pitfighter.notifications.listener.notify",
    "pitfighter.notifications.chats.news.post_news",
    "pitfighter.notifications.chats.services.stop_orphaned_chat",
]
# These make actions of their own, once one that can change a match or more is out of its transaction.
ACTION_HOOKS_AFTER_COMMIT = ["pitfighter.matches.services.house_turns.take_turns_after"]
# The delivery classes, by the kind that is stored with each queued one.
DELIVERIES = {
    "push": "pitfighter.notifications.push.PushDelivery",
    "email": "pitfighter.notifications.mail.NoticeEmailDelivery",
    "confirm_email": "pitfighter.notifications.mail.ConfirmationEmailDelivery",
    "chat": "pitfighter.notifications.chats.sending.ChatDelivery",
}
# The only hosts that a group chat's messages are posted to.
CHAT_HOSTS = {
    "discord": "https://discord.com",
    "slack": "https://hooks.slack.com",
    "telegram": "https://api.telegram.org",
}
# The only origins that a push is posted to, as patterns. Chromium's unreleased builds use Google's second one.
PUSH_SERVICES = {
    "fcm": r"https://(fcm\.googleapis\.com|jmt17\.google\.com)",
    "mozilla": r"https://updates\.push\.services\.mozilla\.com",
    "apple": r"https://[a-z0-9-]+\.push\.apple\.com",
    "windows": r"https://[a-z0-9-]+\.notify\.windows\.com",
}
# How long another service may stay silent, in seconds.
DELIVERY_TIMEOUT = 10
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "pitfighter.hosting",
    "pitfighter.offline",
    "pitfighter.sample",
    "pitfighter.transfers",
    "pitfighter.notifications",
    "pitfighter.league",
    "pitfighter.corrections",
    "pitfighter.matches",
    "pitfighter.tournaments",
    "pitfighter.tipster",
    "pitfighter.jobs",
    "pitfighter.accounts",
    "wagers",
    "campaigns",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "template_partials.apps.SimpleAppConfig",
]

MIDDLEWARE = [
    "pitfighter.hosting.limits.ClientAddressMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "pitfighter.offline.middleware.LoginTagMiddleware",
    "django.middleware.common.CommonMiddleware",
    "pitfighter.hosting.limits.LimitsMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "pitfighter.accounts.middleware.HtmxLoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "pitfighter.hosting.busy_database.BusyDatabaseMiddleware",
    "campaigns.middleware.PageUnchangedMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "pitfighter.urls"
WSGI_APPLICATION = "pitfighter.wsgi.application"
CSRF_FAILURE_VIEW = "pitfighter.hosting.views.csrf_failure"

_LOADERS = ["django.template.loaders.filesystem.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("template_partials.loader.Loader", [("django.template.loaders.cached.Loader", _LOADERS)])],
            "builtins": [
                "template_partials.templatetags.partials",
                "campaigns.templatetags.cached",
                "campaigns.templatetags.display",
                "campaigns.templatetags.forms",
                "campaigns.templatetags.cards",
                "campaigns.templatetags.lists",
                "campaigns.templatetags.photos",
                "campaigns.templatetags.posts",
                "campaigns.templatetags.reminders",
                "wagers.templatetags.odds",
                "pitfighter.hosting.templatetags.hosting",
                "pitfighter.tournaments.templatetags.tournaments",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "campaigns.forms.renderer.FormRenderer"

# The address changes with the files, so browsers can keep them for ever and still see an upgrade at once.
STATIC_URL = f"/static/{static_version(ASSETS / 'static')}/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = None if DEBUG else "^/static/"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {"default-src": [SELF], "form-action": [SELF]}
    | {directive: [NONE] for directive in ("base-uri", "frame-ancestors", "object-src")}
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
# Clubs meet monthly, and nobody wants to log in again at the table.
SESSION_COOKIE_AGE = int(timedelta(days=180).total_seconds())

# By name and address together: a club shares one address, and a stranger must not be able to lock a name out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_USERNAME_CALLABLE = "pitfighter.accounts.lockout.attempted_username"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_MAIL:
    vars().update(env.email_url("EMAIL_URL"))
    EMAIL_TIMEOUT = DELIVERY_TIMEOUT
MESSAGE_TAGS = {messages.ERROR: "bad"}
DEFAULT_FROM_EMAIL = env.str("PITFIGHTER_FROM_EMAIL", "") or "pitfighter@localhost"

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "dated"}},
    "root": {"handlers": ["console"]},
}
