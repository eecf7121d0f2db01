import pytest


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    from tools.python.tests.installation import install

    return install(tmp_path_factory.mktemp("installed"))
