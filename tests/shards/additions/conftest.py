import pytest

from tests.shards.additions.table import Added


@pytest.fixture
def t(request):
    return Added(request.param)
