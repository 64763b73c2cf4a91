from django.urls import path

from games.web.notices import views

urlpatterns = [
    path("settings/", views.notice_settings, name="notice_settings"),
    path("device/", views.this_device, name="this_device"),
    path("test/", views.send_test, name="test_notice"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
