import pytest

from tests.support.scene import ONE, TWO, MemoryTable
from tests.support.toy import TOY


@pytest.fixture
def table():
    table = MemoryTable(TOY, TOY.stage_demo)
    table.do(ONE, "claim_character", character="ann")
    table.do(TWO, "claim_character", character="bo")
    return table
