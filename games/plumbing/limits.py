"""Rate limits, counted in the cache: per process, or between processes when Redis is set."""

import math
import time
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address, ip_network

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.values.refusals import Code, RefusedError


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    most: int
    seconds: int

    def spend(self, who: object) -> None:
        """Counts one use, and refuses it if that is one too many."""
        if not settings.RATE_LIMITS:
            return
        key = self._key(who)
        try:
            used = cache.incr(key)
        except ValueError:
            used = 1 if cache.add(key, 1, self.seconds) else cache.get(key, 0) + 1
        if used > self.most:
            raise self._refusal()

    def refuse_if_spent(self, who: object) -> None:
        if settings.RATE_LIMITS and cache.get(self._key(who), 0) >= self.most:
            raise self._refusal()

    def _key(self, who: object) -> str:
        return f"limit:{self.name}:{who}:{int(time.time() // self.seconds)}"

    def _refusal(self) -> RefusedError:
        wait = math.ceil(self.seconds - time.time() % self.seconds)
        detail = _("Too many tries. Wait %(seconds)d seconds and try again.") % {"seconds": wait}
        return RefusedError(Code.RATE_LIMITED, detail, retry_after=wait)


# By address
NEW_GUESTS = Limit("guests", 120, 3600)
BAD_TOKENS = Limit("tokens", 60, 60)
WRONG_CODES = Limit("codes", 30, 600)
ADMIN_SIGN_INS = Limit("admin", 20, 600)
WRONG_PASSWORDS = Limit("passwords", 30, 600)
WRONG_ROOM_CODES = Limit("room-codes", 10, 600)

# For the whole site, since a guesser can have many addresses
ALL_WRONG_ROOM_CODES = Limit("all-room-codes", 120, 3600)

# By the address that is being signed in to
GUESSES_AT_AN_ACCOUNT = Limit("account", 10, 600)

# By player, or by address for a stranger
NEW_STREAMS = Limit("streams", 120, 60)

# By player
MOST_OPEN_TABLES = 100
JOINS = Limit("joins", 120, 3600)
CHALLENGES = Limit("challenges", 20, 3600)
NUDGES = Limit("nudges", 30, 3600)
REPORTS = Limit("reports", 10, 3600)
DOWNLOADS = Limit("downloads", 10, 3600)
NEW_TABLES = Limit("tables", 120, 3600)
NEW_CLUBS = Limit("clubs", 10, 3600)
NEW_SEASONS = Limit("seasons", 10, 3600)
CLAIMS = Limit("claims", 10, 3600)
WRONG_CLAIM_CODES = Limit("claim-codes", 10, 3600)
NEW_HOOKS = Limit("hooks", 20, 3600)
TEST_NOTICES = Limit("tests", 10, 3600)
MESSAGES = Limit("messages", 30, 60)


def ip_of(request: HttpRequest) -> str:
    """Trusts X-Forwarded-For only as far as DUDO_PROXY_COUNT says."""
    address = ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, IPv4Address):
        return str(address)
    # One home or phone can use any address in its /64, so the whole block counts as one.
    return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
