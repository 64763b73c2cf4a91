from django.http import HttpRequest, HttpResponse
from django.urls import path, re_path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.views import SpectacularJSONAPIView, SpectacularSwaggerSplitView

from games.api.schema import Generator
from games.api.views import (
    accounts,
    commands,
    games,
    notifications,
    odds,
    pacing,
    plans,
    players,
    profiles,
    protection,
    records,
    streams,
    talk,
)
from games.values.refusals import Code, RefusedError


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    """Also keeps Django from redirecting a POST that lacks its slash, which would lose its body."""
    detail = _("There is no such route. Routes end with a slash, and are listed at /api/v1/docs/.")
    raise RefusedError(Code.NOT_FOUND, detail)


urlpatterns = [
    # First, since routes are tried in order and this one is the busiest.
    path("games/<str:id>/moves/", commands.Moves.as_view()),
    path("guests/", players.Guests.as_view()),
    path("me/", players.Me.as_view()),
    path("me/holiday/", pacing.Holiday.as_view()),
    path("me/back/", pacing.BackEverywhere.as_view()),
    path("me/stream/", streams.MyStream.as_view()),
    path("me/transfer-code/", players.TransferCode.as_view()),
    path("me/recovery-code/", players.RecoveryCode.as_view()),
    path("me/email/", players.Email.as_view()),
    path("me/email/confirm/", players.ConfirmEmail.as_view()),
    path("me/password/", accounts.Password.as_view()),
    path("me/merge/", accounts.Merge.as_view()),
    path("me/tokens/", accounts.Tokens.as_view()),
    path("me/tokens/<int:number>/", accounts.OneToken.as_view()),
    path("me/browsers/", accounts.Browsers.as_view()),
    path("me/browsers/<int:number>/", accounts.OneBrowser.as_view()),
    path("me/data/", accounts.MyData.as_view()),
    path("me/blocks/", protection.Blocks.as_view()),
    path("me/blocks/<str:player>/", protection.OneBlock.as_view()),
    path("me/sanctions/", protection.Sanctions.as_view()),
    path("sign-in/password/", accounts.SignInByPassword.as_view()),
    path("sign-in/code/", players.SignInByCode.as_view()),
    path("sign-in/email/", players.SignInByEmail.as_view()),
    path("sign-in/email/confirm/", players.ConfirmSignIn.as_view()),
    path("games/", games.Games.as_view()),
    path("games/<str:id>/", games.OneGame.as_view()),
    path("games/<str:id>/events/", games.Events.as_view()),
    path("games/<str:id>/join/", commands.Join.as_view()),
    path("games/<str:id>/bots/", commands.Bots.as_view()),
    path("games/<str:id>/seats/remove/", commands.RemovePlayer.as_view()),
    path("games/<str:id>/seats/order/", commands.OrderSeats.as_view()),
    path("games/<str:id>/seats/shuffle/", commands.ShuffleSeats.as_view()),
    path("games/<str:id>/start/", commands.Start.as_view()),
    path("games/<str:id>/resign/", commands.Resign.as_view()),
    path("games/<str:id>/cancel/", commands.Cancel.as_view()),
    path("games/<str:id>/rematch/", commands.Rematch.as_view()),
    path("games/<str:id>/back/", commands.Back.as_view()),
    path("games/<str:id>/nudge/", commands.Nudge.as_view()),
    path("games/<str:id>/hand-over/", commands.HandOver.as_view()),
    path("games/<str:id>/plan/", plans.Plan.as_view()),
    path("games/<str:id>/invite/", commands.ReplaceInvite.as_view()),
    path("games/<str:id>/reports/", protection.Reports.as_view()),
    path("games/<str:id>/looking/", talk.Looking.as_view()),
    path("games/<str:id>/chat/", talk.Chat.as_view()),
    path("games/<str:id>/notes/", talk.Notes.as_view()),
    path("games/<str:id>/tally/", records.Tally.as_view()),
    path("games/<str:id>/result/", records.Result.as_view()),
    path("games/<str:id>/export/", records.Export.as_view()),
    path("games/<str:id>/export/text/", records.TextExport.as_view()),
    path("games/<str:id>/stream/", streams.GameStream.as_view()),
    path("games/<str:id>/coach/", profiles.Coach.as_view()),
    path("invites/<str:invite>/", games.ByInvite.as_view()),
    path("players/<str:player>/", profiles.Profile.as_view()),
    path("leaderboard/", profiles.Leaderboard.as_view()),
    path("lobby/", games.Lobby.as_view()),
    path("notifications/", notifications.Notifications.as_view()),
    path("notifications/read/", notifications.MarkRead.as_view()),
    path("notifications/settings/", notifications.Settings.as_view()),
    path("notifications/push/", notifications.Subscribe.as_view()),
    path("notifications/push/remove/", notifications.Unsubscribe.as_view()),
    path("notifications/test/", notifications.SendTest.as_view()),
    path("paces/", pacing.Paces.as_view()),
    path("odds/", odds.Odds.as_view()),
    path("schema/", SpectacularJSONAPIView.as_view(generator_class=Generator), name="api-schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api-schema"), name="api-docs"),
    re_path("", no_such_route),
]
