"""Holds every API answer to the published schema, and refuses fields that it does not list."""

import json
import re
from functools import cache
from urllib.parse import urlsplit

from drf_spectacular.generators import SchemaGenerator
from jsonschema_rs import Draft202012Validator


@cache
def published():
    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))


def check_answer(method, address, response):
    operation = _operation(method, urlsplit(address).path)
    if operation is None:
        assert response.status_code in (401, 404, 405, 413), f"{method} {address} is undocumented"
        return _validator("#/components/schemas/Problem").validate(response.json())
    status = str(response.status_code)
    documented = operation["responses"].get(status)
    assert documented, f"{method} {address} answered {status}: {response.content[:500]}"
    if "content" not in documented:
        assert not response.content
        return None
    media_type = response.headers["Content-Type"].split(";")[0]
    shape = documented["content"][media_type]["schema"]
    body = response.json() if media_type.endswith("json") else response.content.decode()
    return _validator(json.dumps(shape)).validate(body)


def check_payload(event, data):
    stream = _operation("GET", "/api/v1/me/stream/")["responses"]["200"]["content"]
    _validator(json.dumps(stream["text/event-stream"]["x-events"][event])).validate(data)


def _operation(method, path):
    for template, operations in published()["paths"].items():
        if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), path):
            return operations.get(method.lower())
    return None


@cache
def _validator(shape):
    root = {"$ref": shape} if shape.startswith("#") else json.loads(shape)
    schema = _closed(root | {"components": published()["components"]})
    return Draft202012Validator(schema, validate_formats=True)


def _closed(node):
    if isinstance(node, list):
        return [_closed(each) for each in node]
    if not isinstance(node, dict):
        return node
    closed = {key: _closed(value) for key, value in node.items()}
    if node.get("type") == "object" and "properties" in node:
        closed.setdefault("additionalProperties", False)
    return closed
