"""A server under load: `uv run python benchmarks/server.py [tables] [lines a second] [seconds] [master tables]`.

Each table has one page, which touches what it is offered and asks questions. Lines are sent on a fixed schedule, and
timed from when they were due. At each `master` table, five masters play whole games as fast as they can.
"""

import asyncio
import gc
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

from websockets.asyncio.client import connect

QUESTIONS = ("who has the rope?", "what has Mustard shown me?", "show my notebook", "how far is the study?")
chance = Random(1)


class Page:
    async def open(self, address, number, **settings):
        self.socket = await connect(f"{address.replace('http', 'ws')}socket/new", proxy=None, ping_interval=None)
        self.lock, self.lines = asyncio.Lock(), 0
        hello = {"type": "hello", "key": f"{number:016}", "client": "page", "sit": True}
        await self.send({**hello, "opening": {"settings": settings}})
        return self

    async def send(self, message):
        await self.socket.send(json.dumps(message))
        self.offers = json.loads(await self.socket.recv())["scene"]["offers"]

    async def say(self, text=""):
        async with self.lock:
            self.lines += 1
            plays = [each["say"] for each in self.offers if each["say"] != "I accuse"]
            text = text or chance.choice(QUESTIONS if chance.random() < 0.25 else plays)
            await self.send({"type": "say", "id": str(self.lines), "text": text})


async def timed(page, due, times):
    await page.say()
    times.append(1000 * (time.monotonic() - due))


async def masters(page):
    while True:
        for line in ("I give up", "yes", "skip to the end", "new game"):
            await page.say(line)
            await asyncio.sleep(0.06)


async def load(address, tables, rate, seconds, master_tables):
    pages = [await Page().open(address, number) for number in range(tables)]
    hogs = [await Page().open(address, tables + each, level="master", opponents=5) for each in range(master_tables)]
    gc.disable()  # a pause here would be counted against the server
    times, started = [], time.monotonic()
    hogging = [asyncio.create_task(masters(page)) for page in hogs]
    async with asyncio.TaskGroup() as group:
        for line in range(rate * seconds):
            await asyncio.sleep((due := started + line / rate) - time.monotonic())
            group.create_task(timed(chance.choice(pages), due, times))
    for task in hogging:
        task.cancel()
    return times, len(times) / (time.monotonic() - started)


def peak_megabytes(process):
    """The figure of `getrusage` would count the memory of the parent too."""
    return int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def main(tables=1000, rate=50, seconds=600, master_tables=0):
    resource.setrlimit(resource.RLIMIT_NOFILE, (tables + 1000, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with tempfile.TemporaryDirectory() as os.environ["PARLOUR_HOME"]:
        command = [sys.executable, "-m", "parlour", "serve", "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                times, served = asyncio.run(
                    load(server.stdout.readline().strip(), tables, rate, seconds, master_tables)
                )
                peak = peak_megabytes(server)
            finally:
                server.kill()
    print(f"{tables} tables, {served:.0f} lines a second for {seconds} s, {peak:.0f} MB at most")
    print(
        f"a reply: median {median(times):.1f} ms, p99 {quantiles(times, n=100)[-1]:.1f} ms, worst {max(times):.0f} ms"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
