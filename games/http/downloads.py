"""A JSON object that is written as it is sent, so that its size costs no memory."""

from collections.abc import Iterator, Mapping
from json import JSONEncoder
from typing import Any

from django.http import StreamingHttpResponse


def streamed_json(parts: Mapping[str, Any], encoder: type[JSONEncoder]) -> StreamingHttpResponse:
    """A part that is an iterator becomes a list, with an item on each line."""
    encode = encoder(ensure_ascii=False).encode

    def text() -> Iterator[str]:
        for place, (key, part) in enumerate(parts.items()):
            yield f"{',' if place else '{'}\n{encode(key)}: "
            if isinstance(part, Iterator):
                yield "["
                for index, item in enumerate(part):
                    yield f"{',' if index else ''}\n {encode(item)}"
                yield "]"
            else:
                yield encode(part)
        yield "\n}\n"

    return StreamingHttpResponse(text(), content_type="application/json")
