import asyncio

import pytest

from kiosk.signing.forms.model import Field, Form
from kiosk.signing.forms.packing import pack, unpack


@pytest.mark.parametrize("count", [0, 100, 1001])
async def test_a_form_arrives_whole_and_lets_other_tasks_run_meanwhile(count):
    form = Form(tuple(Field(str(number), "", "text", ()) for number in range(count)), True, frozenset({3}))
    task, turns = asyncio.create_task(unpack(pack(form))), 0
    while not task.done():
        await asyncio.sleep(0)
        turns += 1
    assert task.result() == form and turns > count / 100
