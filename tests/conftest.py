import pytest

pytest.register_assert_rewrite("tests.support")


@pytest.fixture
def server(tmp_path):
    from tests.support.server import Server

    running = Server(tmp_path)
    yield running
    running.close()
