import json
import re

import pytest
from django.core.management import call_command
from jsonschema_rs import ValidationError
from openapi_spec_validator import validate

from games.api.urls import urlpatterns
from tests.support.api import at
from tests.support.environment import ROOT
from tests.support.schema import check_answer, published


def test_the_served_schema_is_valid_openapi(client):
    schema = client.get("/api/v1/schema/").json()
    validate(schema)
    assert schema["paths"].keys() == published()["paths"].keys()


def test_the_schema_in_the_repository_is_the_one_that_is_served(client):
    kept = json.loads((ROOT / "docs/openapi.json").read_text())
    assert client.get("/api/v1/schema/").json() == kept, "Run scripts/schema"


def test_the_schema_is_made_without_a_warning(tmp_path):
    call_command("spectacular", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert (tmp_path / "schema.yml").read_text().startswith("openapi: 3.1")


def test_every_route_is_in_the_schema():
    routes = {re.sub(r"<\w+:(\w+)>", r"{\1}", f"/api/v1/{each.pattern}") for each in urlpatterns}
    assert routes - set(published()["paths"]) == {"/api/v1/schema/", "/api/v1/docs/", "/api/v1/"}


def test_the_reference_page_loads_nothing_from_elsewhere(client):
    page = client.get("/api/v1/docs/").content.decode()
    addresses = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert addresses
    for address in addresses:
        assert address.startswith("/")
        assert client.get(address).status_code == 200


@pytest.mark.parametrize(
    "spoil",
    [
        lambda game: game["round"].update(salt="00"),
        lambda game: game["seats"][1].update(dice=[1, 2]),
        lambda game: game.pop("winner"),
        lambda game: game.update(version="1"),
    ],
)
def test_the_check_on_answers_can_fail(ana, game, spoil):
    response = ana.request("GET", at(game))
    spoil(response.json())
    with pytest.raises(ValidationError):
        check_answer("GET", f"/api/v1{at(game)}", response)
