import asyncio
import threading

from brui.speech.worker import Worker, checkpoint, in_background
from tests.support import until


async def test_background_work_neither_holds_up_live_work_nor_runs_beside_it():
    worker, steps = Worker("test"), []
    upload_may_go_on, live_may_end = threading.Event(), threading.Event()

    def upload():
        steps.append("upload begins")
        upload_may_go_on.wait()
        checkpoint()
        steps.append("upload ends")

    def live():
        upload_may_go_on.set()
        live_may_end.wait(0.05)
        steps.append("live")

    with in_background():
        uploading = asyncio.create_task(worker(upload))
    await until(lambda: steps)
    await asyncio.gather(worker(live), uploading)
    assert steps == ["upload begins", "live", "upload ends"]


async def test_a_call_that_nobody_waits_for_ends_at_its_next_checkpoint():
    worker, steps, is_cancelled = Worker("test"), [], threading.Event()

    def slow():
        steps.append("first")
        is_cancelled.wait()
        checkpoint()
        steps.append("second")

    task = asyncio.create_task(worker(slow))
    await until(lambda: steps)
    task.cancel()
    await asyncio.wait([task])
    is_cancelled.set()
    assert await worker(lambda: steps) == ["first"]
