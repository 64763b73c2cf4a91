from django.urls import path

from games.web.views import commands, home, join, notices, rules, setup, table

urlpatterns = [
    path("", home.home, name="home"),
    path("new/", setup.new_table, name="new_table"),
    path("notices/", notices.notices, name="notices"),
    path("rules/", rules.rules, name="rules"),
    # `path`, so that a full stop or bracket pasted after the link does no harm.
    path("join/<path:invite>", join.by_invite, name="invite"),
    path("t/<slug:game_id>/", table.table, name="table"),
    path("t/<slug:game_id>/about/", table.about, name="about_table"),
    path("t/<slug:game_id>/settings/", setup.change_table, name="change_table"),
    path("t/<slug:game_id>/join/", join.join, name="join"),
    path("t/<slug:game_id>/bots/", commands.add_bot, name="add_bot"),
    path("t/<slug:game_id>/remove/", commands.remove_player, name="remove_player"),
    path("t/<slug:game_id>/order/", commands.order_seats, name="order_seats"),
    path("t/<slug:game_id>/shuffle/", commands.shuffle_seats, name="shuffle_seats"),
    path("t/<slug:game_id>/start/", commands.start, name="start"),
    path("t/<slug:game_id>/cancel/", commands.cancel, name="cancel"),
    path("t/<slug:game_id>/leave/", commands.leave, name="leave"),
    path("t/<slug:game_id>/move/", commands.move, name="move"),
    path("t/<slug:game_id>/resign/", commands.resign, name="resign"),
]
