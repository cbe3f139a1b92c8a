import json
import os
import shutil
import subprocess

import pytest


@pytest.fixture(scope="session")
def command():
    """Runs `isomarch mesh`, and returns its report."""
    program = os.environ.get("ISOMARCH") or shutil.which("isomarch")

    def run(*arguments):
        words = [program, "mesh", *map(str, arguments), "--json"]
        return json.loads(subprocess.run(words, check=True, capture_output=True).stdout)

    run.program = program
    return run


def pytest_configure(config):
    config.addinivalue_line("filterwarnings", "error::isomarch.IsomarchWarning")
    config.addinivalue_line("filterwarnings", "ignore:the surface is cut open")
