from tests.support.site import site_fixture  # noqa: F401
