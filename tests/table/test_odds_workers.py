import asyncio

import pytest

from sixes import Refusal
from sixes.table.odds_workers import Asker, OddsWorkers

LARGE = "opposed", {"pools": ["100D"] * 2, "goal": 100, "cap": "none"}
SMALL = "roll", {"pool": "1d6", "tn": 4}


@pytest.fixture
def workers():
    yield (workers := OddsWorkers())
    workers.close()


@pytest.mark.asyncio
async def test_one_tables_questions_neither_pile_up_nor_hold_up_anothers(workers):
    await workers.ask(Asker(1, "Ann"), *SMALL)
    flood = [asyncio.create_task(workers.ask(Asker(1, "Ann"), *LARGE)) for _ in range(16)]
    await asyncio.sleep(0)
    await workers.ask(Asker(2, "Bo"), *SMALL)
    assert not flood[-1].done()
    answers = await asyncio.gather(*flood, return_exceptions=True)
    assert [isinstance(answer, Refusal) for answer in answers] == [False, *[True] * 14, False]


@pytest.mark.asyncio
async def test_nothing_is_worked_out_for_someone_who_has_left(workers):
    async def left():
        return True

    with pytest.raises(Refusal):
        await workers.ask(Asker(1, "Ann", left), *LARGE)
