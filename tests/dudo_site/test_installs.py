"""The wheel holds the whole site, and the pinned requirements are the project's."""

import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.api import play_on
from tests.support.environment import ROOT
from tests.support.server import Server
from tests.support.waiting import eventually

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())


def pins(file):
    lines = [line for line in (ROOT / file).read_text().splitlines() if line[0] != "#"]
    pinned = map(Requirement, lines)
    return {
        canonicalize_name(each.name): next(iter(each.specifier)).version
        for each in pinned
        if not each.marker or each.marker.evaluate()
    }


def everything_needed_by(wanted, extras=("",)):
    for each in map(Requirement, wanted):
        if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in extras):
            yield each
            yield from everything_needed_by(requires(each.name) or (), ("", *each.extras))


@pytest.mark.parametrize(
    ("file", "wanted"),
    [
        ("requirements.txt", PROJECT["project"]["dependencies"]),
        ("scripts/requirements-dev.txt", PROJECT["dependency-groups"]["dev"]),
    ],
    ids=["the site", "development"],
)
def test_the_pins_are_what_pyproject_asks_for_and_nothing_more(file, wanted):
    pinned, needed = pins(file), list(everything_needed_by(wanted))
    assert {canonicalize_name(each.name) for each in needed} == pinned.keys(), "Run scripts/pin"
    for each in needed:
        assert pinned[canonicalize_name(each.name)] in each.specifier, "Run scripts/pin"


@pytest.mark.once
@pytest.mark.thorough
def test_dudo_serve_runs_the_whole_site_from_a_wheel_in_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    venv.create(place := tmp_path / "venv", symlinks=True)
    install = [sys.executable, "-m", "pip", "--python", place, "install", "--no-deps", "--no-index"]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)
    # The dependencies are borrowed, so that the test needs no network. The checkout is not.
    [packages] = place.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    server = Server(tmp_path, DUDO_DATA_DIR="", XDG_DATA_HOME=tmp_path / "home", PYTHONPATH="")
    server.command = (place / "bin/dudo",)
    try:
        server.start()
        front = server.get("/", headers={"Accept-Language": "es"})
        assert "Cómo se juega" in front.text
        for page in (front, server.get("/admin/login/"), server.get("/api/v1/docs/")):
            addresses = re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text)
            assert {server.get(address).status_code for address in addresses} == {200}
        [ana] = server.guests("Ana")
        assert ana.get("/paces/")["results"]
        game = ana.do(ana.do(ana.create(rules={"dice": 1}), "bots", level="expert"), "start")
        assert eventually(lambda: play_on(game, [ana]))
        assert f"{place}/bin/dudo make_moderator NAME" in server.output
        assert "can sign in at /admin/" in server.manage("make_moderator", "mod").stdout
        assert (tmp_path / "home/dudo/dudo.sqlite3").is_file()
        assert server.logged == []
    finally:
        server.stop()


@pytest.mark.parametrize("asked", [["--version"], ["version"], ["serve", "--version"]])
def test_the_version_is_dudos_own_even_with_a_bad_setting(tmp_path, asked):
    said = Server(tmp_path, DUDO_SIGNUPS="perhaps").manage(*asked)
    assert (said.returncode, said.stdout) == (0, f"{PROJECT['project']['version']}\n")
