import subprocess
import sys

import pytest

from tests.support.environment import ROOT


@pytest.mark.parametrize(("hard", "is_enough"), [(12_000, True), (2048, False)])
def test_the_limit_is_raised_as_far_as_it_goes_and_a_low_one_is_named(hard, is_enough):
    script = f"""
import resource
from dudo_site.server.web import listen
resource.setrlimit(resource.RLIMIT_NOFILE, (1024, {hard}))
listen("127.0.0.1", 0)
print(resource.getrlimit(resource.RLIMIT_NOFILE)[0])"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == f"{hard}\n"
    assert ("limit on open files" not in done.stderr) == is_enough
