"""The one way to say no: a stable code for programs, and a sentence for people."""

from collections.abc import Mapping
from enum import StrEnum, auto


class Code(StrEnum):
    TOO_LARGE = auto()
    RATE_LIMITED = auto()
    NOT_AUTHENTICATED = auto()
    NOT_FOUND = auto()
    METHOD_NOT_ALLOWED = auto()
    INVALID = auto()
    FORBIDDEN = auto()
    STALE_VERSION = auto()
    WRONG_STATUS = auto()
    NOT_YOUR_TURN = auto()
    TABLE_FULL = auto()
    NOT_ENOUGH_PLAYERS = auto()
    ILLEGAL_MOVE = auto()
    SERVER_ERROR = auto()
    UNAVAILABLE = auto()


STATUS: Mapping[Code, int] = {
    Code.TOO_LARGE: 413,
    Code.RATE_LIMITED: 429,
    Code.NOT_AUTHENTICATED: 401,
    Code.NOT_FOUND: 404,
    Code.METHOD_NOT_ALLOWED: 405,
    Code.INVALID: 400,
    Code.FORBIDDEN: 403,
    Code.STALE_VERSION: 409,
    Code.WRONG_STATUS: 409,
    Code.NOT_YOUR_TURN: 409,
    Code.TABLE_FULL: 409,
    Code.NOT_ENOUGH_PLAYERS: 409,
    Code.ILLEGAL_MOVE: 422,
    Code.SERVER_ERROR: 500,
    Code.UNAVAILABLE: 503,
}


class RefusedError(Exception):
    def __init__(
        self,
        code: Code,
        detail: str,
        *,
        errors: Mapping[str, list[str]] | None = None,
        retry_after: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.errors = errors
        self.retry_after = retry_after

    @property
    def status(self) -> int:
        return STATUS[self.code]

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.retry_after)} if self.retry_after else {}


def invalid(field: str, message: str) -> RefusedError:
    return RefusedError(Code.INVALID, message, errors={field: [message]})


def quotable(sent: str) -> str:
    """A client's own word, made short and printable enough to repeat in an error."""
    return "".join(each if each.isprintable() else "?" for each in sent[:40])
