from django.contrib.auth import views as auth
from django.urls import path, reverse_lazy

from pitfighter.accounts.forms import LoginForm
from pitfighter.accounts.views import account, joining

urlpatterns = [
    path("accounts/", account.account_page, name="account"),
    path("accounts/delete/", account.delete_account, name="delete_account"),
    path("accounts/login/", auth.LoginView.as_view(form_class=LoginForm), name="login"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/password/", auth.PasswordChangeView.as_view(), name="password_change"),
    path("accounts/password/changed/", auth.PasswordChangeDoneView.as_view(), name="password_change_done"),
    path("accounts/reset/", account.forgotten_password, name="password_reset"),
    path("accounts/reset/sent/", auth.PasswordResetDoneView.as_view(), name="password_reset_done"),
    path(
        "accounts/reset/<slug:uidb64>/<slug:token>/",
        auth.PasswordResetConfirmView.as_view(
            post_reset_login=True,
            post_reset_login_backend="django.contrib.auth.backends.ModelBackend",
            success_url=reverse_lazy("password_change_done"),
        ),
        name="password_reset_confirm",
    ),
    path("accounts/reset-links/", account.reset_links_page, name="reset_links"),
    path("setup/<slug:token>/", account.owner_setup_page, name="setup"),
    path("join/<slug:token>/", joining.join_by_invitation, name="invite"),
    path("seat/<slug:token>/", joining.claim_guest_seat, name="claim"),
]
