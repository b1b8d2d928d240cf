"""Makes every property test quick, and the same on every run."""

from hypothesis import HealthCheck, settings

# These need Wine or a finished build, so they run only when named, as .ci/run does.
collect_ignore = ["systems"]

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    max_examples=50,
    deadline=None,  # a busy machine is not a bug
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")
