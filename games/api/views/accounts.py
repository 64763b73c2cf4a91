"""Passwords, tokens, browsers, merging and my data."""

from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.encoders import JSONEncoder

from games.accounts import tokens
from games.actions.people import browsers, merging, passwords
from games.api.serializers import account_shapes
from games.api.serializers.common import page_of
from games.api.serializers.player_shapes import Credentials
from games.api.views.base import AccountRoute, OpenRoute, Route, shown, whole_list
from games.api.views.players import credentials
from games.http.downloads import streamed_json
from games.http.lanes import Lane, in_lane
from games.plumbing import limits
from games.projections.personal_data import in_parts
from games.values.refusals import invalid


@in_lane(Lane.PASSWORDS)
class Password(AccountRoute):
    @extend_schema(request=account_shapes.PasswordRequest, responses={204: None})
    def put(self, request: Request) -> Response:
        """Sets a password to go with your address, and signs your browsers out."""
        passwords.set_password(self.player, self.body(account_shapes.PasswordRequest)["password"])
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Takes your password away."""
        passwords.set_password(self.player, None)
        return Response(status=204)


@in_lane(Lane.PASSWORDS)
class SignInByPassword(OpenRoute):
    @extend_schema(request=account_shapes.PasswordSignInRequest, responses={201: Credentials})
    def post(self, request: Request) -> Response:
        """Trades an address and its password for a token."""
        asked = self.body(account_shapes.PasswordSignInRequest)
        return credentials(passwords.player_with_password(**asked, address=limits.ip_of(request)))


@in_lane(Lane.HEAVY)
class Merge(AccountRoute):
    @extend_schema(request=account_shapes.MergeRequest, responses=account_shapes.Merged)
    def post(self, request: Request) -> Response:
        """Takes over a guest's games. Where both sit, you keep your seat and the guest leaves."""
        found = tokens.find_token(self.body(account_shapes.MergeRequest)["token"])
        usable = found and not found.name and found.player != self.player
        if found and usable and (found.player.is_program or self.player.is_program):
            raise invalid("token", _("A program's games cannot be merged with anyone's."))
        if not found or not usable or not merging.can_be_merged(found.player):
            limits.BAD_TOKENS.spend(limits.ip_of(request))
            raise invalid(
                "token", _("Send the sign-in token of a guest who has no address and no sanction.")
            )
        merged = merging.merge(guest=found.player, into=self.player)
        return Response(shown(account_shapes.Merged, merged))


class Tokens(AccountRoute):
    @extend_schema(
        operation_id="me_tokens_list", responses=page_of("Token", account_shapes.Token(many=True))
    )
    def get(self, request: Request) -> Response:
        """Your tokens, without their secrets."""
        return whole_list(account_shapes.Token, self.player.tokens.order_by("pk"))

    @extend_schema(request=account_shapes.TokenRequest, responses={201: account_shapes.NewToken})
    def post(self, request: Request) -> Response:
        """Makes a token. One with the `read` scope can only GET."""
        made, secret = tokens.issue_token(self.player, **self.body(account_shapes.TokenRequest))
        return Response({**shown(account_shapes.Token, made), "token": secret}, 201)


class OneToken(AccountRoute):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, number: int) -> Response:
        """Revokes a token, and ends its streams."""
        tokens.revoke(self.player, number)
        return Response(status=204)


class Browsers(Route):
    @extend_schema(responses=page_of("Browser", account_shapes.Browser(many=True)))
    def get(self, request: Request) -> Response:
        """Where you are signed in."""
        return whole_list(account_shapes.Browser, self.player.browsers.order_by("pk"))


class OneBrowser(AccountRoute):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, number: int) -> Response:
        """Signs a browser out."""
        browsers.sign_out(self.player, self.player.browsers.filter(pk=number))
        return Response(status=204)


@in_lane(Lane.HEAVY)
class MyData(Route):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> StreamingHttpResponse:
        """Everything that this site holds about you."""
        limits.DOWNLOADS.spend(self.player.pk)
        return streamed_json(in_parts(self.player), JSONEncoder)
