from allauth.account import views as allauth
from django.urls import path

from games.web.accounts import security_views, sign_in_views, views
from games.web.accounts.signing_in import signs_in

urlpatterns = [
    path("", views.account, name="account"),
    path("language/", views.switch_language, name="switch_language"),
    path("emblem/", views.emblem, name="account_emblem"),
    path("transfer/", views.transfer, name="account_transfer"),
    path("recovery/", views.recovery, name="account_recovery"),
    path("sign-in/", sign_in_views.sign_in, name="account_login"),
    path("sign-out/", sign_in_views.sign_out, name="account_logout"),
    path("email/remove/", views.remove_email, name="account_remove_email"),
    path("sign-in/password/", sign_in_views.sign_in_by_password, name="account_password_login"),
    path("merge/", sign_in_views.merge, name="account_merge"),
    path("email/taken/", sign_in_views.sign_in_as_its_owner, name="account_email_taken"),
    path("password/", security_views.password, name="account_password"),
    path("browsers/", security_views.signed_in, name="account_browsers"),
    path("tokens/", security_views.api_tokens, name="account_tokens"),
    path("data.json", security_views.download, name="account_data"),
    path("delete/", security_views.delete, name="account_delete"),
    # Only these parts of allauth: a player starts as a guest, so there is no sign-up form.
    path("email/", sign_in_views.as_typed(allauth.email), name="account_email"),
    path(
        "email/confirm/",
        sign_in_views.or_offer_its_owner(sign_in_views.as_typed(allauth.email_verification_sent)),
        name="account_email_verification_sent",
    ),
    path(
        "sign-in/email/",
        sign_in_views.as_a_stranger(sign_in_views.as_typed(allauth.request_login_code)),
        name="account_request_login_code",
    ),
    path(
        "sign-in/email/confirm/",
        signs_in(sign_in_views.as_a_stranger(sign_in_views.as_typed(allauth.confirm_login_code))),
        name="account_confirm_login_code",
    ),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
]
