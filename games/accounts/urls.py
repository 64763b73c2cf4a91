from allauth.account import views as allauth
from django.urls import path

from games.accounts import views

urlpatterns = [
    path("", views.account, name="account"),
    path("language/", views.switch_language, name="switch_language"),
    path("transfer/", views.transfer, name="account_transfer"),
    path("recovery/", views.recovery, name="account_recovery"),
    path("sign-in/", views.sign_in, name="account_login"),
    path("sign-out/", views.sign_out, name="account_logout"),
    path("email/remove/", views.remove_email, name="account_remove_email"),
    # Only these parts of allauth: players have no sign-up form and no password.
    path("email/", allauth.email, name="account_email"),
    path("email/confirm/", allauth.email_verification_sent, name="account_email_verification_sent"),
    path(
        "sign-in/email/",
        views.as_a_stranger(allauth.request_login_code),
        name="account_request_login_code",
    ),
    path(
        "sign-in/email/confirm/",
        views.as_a_stranger(allauth.confirm_login_code),
        name="account_confirm_login_code",
    ),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
]
