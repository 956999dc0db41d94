import os
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_configure(config):
    # Kernels and tables are built once for all runs, and never in the user's own folders.
    os.environ["HINTWISE_HOME"] = str(config.cache.mkdir("home"))
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture
def play(tmp_path):
    """Opens the game, on a level if one is given: `game = play(level)`."""
    from driver import Driver

    with ExitStack() as stack:
        yield lambda level=None, **options: stack.enter_context(Driver(tmp_path / "data", level, **options))
