from django.urls import path, re_path

from games.web.clubs import claiming, front, house_rules, members, seasons

urlpatterns = [
    path("clubs/new/", front.new_club, name="new_club"),
    # `path`, so that a full stop or bracket pasted after the link does no harm.
    path("club/<path:invite>", front.by_invite, name="club_invite"),
    re_path(r"^[Cc][Ll][Uu][Bb]/(?P<invite>.+)$", front.by_invite),
    path("c/<slug:club_id>/", front.club, name="club"),
    path("c/<slug:club_id>/tables/", front.tables, name="club_tables"),
    path("c/<slug:club_id>/sit-out/", members.sit_out, name="sit_out"),
    path("c/<slug:club_id>/leave/", members.leave, name="leave_club"),
    path("c/<slug:club_id>/settings/", members.club_settings, name="club_settings"),
    path("c/<slug:club_id>/rules/", house_rules.house_rules, name="house_rules"),
    path("c/<slug:club_id>/invite/", members.replace_invite, name="replace_club_invite"),
    path("c/<slug:club_id>/members/", members.members, name="club_members"),
    path("c/<slug:club_id>/members/<slug:player_id>/", members.member, name="club_member"),
    path("c/<slug:club_id>/report-name/", members.club_name, name="report_club_name"),
    path("c/<slug:club_id>/seasons/", seasons.new_season, name="new_season"),
    path("c/<slug:club_id>/seasons/<int:number>/", seasons.season, name="season"),
    path("c/<slug:club_id>/claim/", claiming.claim, name="claim"),
]
