"""Schemathesis against the real server: no 500, and no answer that the schema does not allow."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.environment import ROOT, clean_environment
from tests.support.server import running_server

EXAMPLES = os.environ.get("DUDO_TEST_FUZZ_EXAMPLES")
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)


@pytest.mark.once
@pytest.mark.thorough
def test_input_made_from_the_schema_breaks_nothing(tmp_path):
    options = {
        "--seed": "1",
        "--checks": ",".join(CHECKS),
        "--max-examples": EXAMPLES or "5",
        "--phases": "coverage,fuzzing,stateful" if EXAMPLES else "fuzzing",
        "--generation-database": "none",
        "--suppress-health-check": "all",
        # A stream never ends.
        "--exclude-path-regex": "/stream/$",
    }
    with running_server(tmp_path) as server:
        options["--url"] = server.origin
        hooks = {"SCHEMATHESIS_HOOKS": "tests.support.fuzzing", "FUZZED_ORIGIN": server.origin}
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            ROOT / "docs/openapi.json",
        ]
        run = subprocess.run(
            command + [f"{name}={value}" for name, value in options.items()],
            cwd=tmp_path,
            env=clean_environment(
                **hooks, PYTHONPATH=ROOT, DJANGO_SETTINGS_MODULE="tests.settings", no_proxy="*"
            ),
            capture_output=True,
            text=True,
        )
        sys.stdout.write(run.stdout[-20_000:] + run.stderr)
        assert run.returncode == 0
        assert [line for line in server.logged if line["level"] != "warning"] == []
        assert server.manage("check_games").returncode == 0
