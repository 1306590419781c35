import pytest

from tests.shards.campaign.party import Campaign


@pytest.fixture
def table():
    return Campaign()
