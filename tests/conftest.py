import os

from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick", derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


def pytest_configure(config):
    # Kernels and tables are built once for all runs, and never in the user's own folders.
    os.environ["HINTWISE_HOME"] = str(config.cache.mkdir("home"))
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
