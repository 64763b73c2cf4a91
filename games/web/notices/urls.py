from django.urls import path

from games.web.notices import first_steps, views

urlpatterns = [
    path("settings/", views.notice_settings, name="notice_settings"),
    path("device/", views.this_device, name="this_device"),
    path("start/", first_steps.first_notices, name="first_notices"),
    path("hooks/", first_steps.own_hooks, name="own_hooks"),
    path("test/", views.send_test, name="test_notice"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
