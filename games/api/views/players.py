"""Becoming a player, and getting back to one."""

from django.utils.translation import get_language
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from games.accounts import addresses, codes
from games.accounts.models import Player
from games.accounts.tokens import issue_token
from games.actions.people import leaving, players, preferences
from games.api import mailed_codes
from games.api.serializers import player_shapes, requests
from games.api.views.base import AccountRoute, OpenRoute, Route, shown
from games.http.lanes import Lane, in_lane
from games.plumbing import limits


class Guests(OpenRoute):
    @extend_schema(request=requests.NameRequest, responses={201: player_shapes.Credentials})
    def post(self, request: Request) -> Response:
        """Makes a player from a name alone."""
        limits.NEW_GUESTS.refuse_if_spent(address := limits.ip_of(request))
        return credentials(players.create_guest(**self.body(requests.NameRequest), address=address))


class Me(Route):
    @extend_schema(responses=player_shapes.Me)
    def get(self, request: Request) -> Response:
        """The player whose token this is."""
        return _me(self.player)

    @extend_schema(request=requests.PreferencesRequest, responses=player_shapes.Me)
    def patch(self, request: Request) -> Response:
        """Changes your name at every table, or your preferences."""
        preferences.change(self.player, **self.body(requests.PreferencesRequest))
        return _me(self.player)

    @extend_schema(responses={204: None})
    @in_lane(Lane.HEAVY)
    def delete(self, request: Request) -> Response:
        """Deletes your account for good. You resign your games, and their records stay."""
        self.refuse_named_token()
        leaving.delete_account(self.player)
        return Response(status=204)


class TransferCode(AccountRoute):
    @extend_schema(request=None, responses={201: player_shapes.IssuedCode})
    def post(self, request: Request) -> Response:
        """A code that signs you in once, in a browser or here, within ten minutes."""
        self.refuse_broken_body()
        issued = codes.issue_transfer_code(self.player)
        return Response(shown(player_shapes.IssuedCode, issued), 201)


class RecoveryCode(AccountRoute):
    @extend_schema(request=None, responses={201: player_shapes.IssuedCode})
    def post(self, request: Request) -> Response:
        """A code that signs you in until you ask for another."""
        self.refuse_broken_body()
        issued = codes.issue_recovery_code(self.player)
        return Response(shown(player_shapes.IssuedCode, issued), 201)


class Email(AccountRoute):
    @extend_schema(request=requests.EmailRequest, responses={202: player_shapes.Flow})
    def post(self, request: Request) -> Response:
        """Mails a code to an address. The address becomes yours once the code is sent back."""
        email = self.body(requests.EmailRequest)["email"]
        return Response({"flow": mailed_codes.offer_address(request._request, email)}, 202)

    @extend_schema(responses={200: player_shapes.Me})
    def delete(self, request: Request) -> Response:
        """Forgets your address."""
        addresses.remove_address(self.player)
        return _me(self.player)


class ConfirmEmail(AccountRoute):
    @extend_schema(request=requests.MailedCodeRequest, responses=player_shapes.Me)
    def post(self, request: Request) -> Response:
        """Verifies an address by its mailed code."""
        mailed_codes.confirm_address(request._request, **self.body(requests.MailedCodeRequest))
        return _me(self.player)


class SignInByCode(OpenRoute):
    @extend_schema(request=requests.CodeRequest, responses={201: player_shapes.Credentials})
    def post(self, request: Request) -> Response:
        """Trades a transfer or recovery code for a token."""
        code = self.body(requests.CodeRequest)["code"]
        return credentials(codes.redeem(code, address=limits.ip_of(request)))


class SignInByEmail(OpenRoute):
    @extend_schema(request=requests.EmailRequest, responses={202: player_shapes.Flow})
    def post(self, request: Request) -> Response:
        """Mails a sign-in code. The answer is the same whether or not the address is known."""
        email = self.body(requests.EmailRequest)["email"]
        return Response({"flow": mailed_codes.ask_to_sign_in(request._request, email)}, 202)


class ConfirmSignIn(OpenRoute):
    @extend_schema(request=requests.MailedCodeRequest, responses={201: player_shapes.Credentials})
    def post(self, request: Request) -> Response:
        """Trades a mailed sign-in code for a token."""
        asked = self.body(requests.MailedCodeRequest)
        return credentials(mailed_codes.confirm_sign_in(request._request, **asked))


def credentials(player: Player) -> Response:
    _row, token = issue_token(player)
    return Response(shown(player_shapes.Credentials, {"token": token, "player": player}), 201)


def _me(player: Player) -> Response:
    facts = {
        "public_id": player.public_id,
        "name": player.name,
        "is_program": player.is_program,
        "challenges_from": player.challenges_from,
        "email": addresses.address_of(player),
        "has_recovery_code": codes.has_recovery_code(player),
        "language": player.language or get_language(),
        "time_zone": player.time_zone or None,
        "face_names": player.face_names,
        "emblem": player.emblem,
        "odds_hint": player.odds_hint,
        "talk_notices": player.talk_notices,
        "quiet_hours": player.quiet_hours,
    }
    return Response(shown(player_shapes.Me, facts))
