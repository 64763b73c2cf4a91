"""Every body is read as a JSON object, and every answer is JSON, whatever the headers say."""

import json
from collections.abc import Iterable, Mapping
from typing import IO, Any, NoReturn

from django.utils.translation import gettext as _
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from games.values.refusals import invalid


class JsonObjectParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        try:
            body = json.loads(stream.read().decode("utf-8-sig"), parse_constant=_not_a_number)
        except RecursionError:
            raise invalid("body", _("The JSON is nested too deeply.")) from None
        except json.JSONDecodeError as error:
            raise invalid("body", _("The body is not JSON: %s.") % error) from None
        except UnicodeDecodeError:
            raise invalid("body", _("The body is not UTF-8.")) from None
        except ValueError:
            raise invalid("body", _("The body holds a number that is out of range.")) from None
        if not isinstance(body, dict):
            raise invalid("body", _("The body must be a JSON object."))
        return body


def _not_a_number(constant: str) -> NoReturn:
    raise ValueError(constant)


class AlwaysJson(BaseContentNegotiation):
    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
