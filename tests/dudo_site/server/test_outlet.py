"""What a stream does over spans that are too long to wait for on a real server."""

import asyncio

from dudo_site.server import outlet
from games.plumbing.changes import Announcement


def written(script):
    bodies = []

    async def play():
        reading = asyncio.Event()

        async def send(message):
            await reading.wait()
            bodies.append(message.get("body"))

        stream = outlet.Outlet(send)
        await script(stream, reading, bodies)
        await stream.close()

    asyncio.run(asyncio.wait_for(play(), 20))
    return bodies


def test_a_quiet_stream_is_kept_alive_and_an_old_one_is_ended_once(monkeypatch):
    async def script(stream, reading, bodies):
        reading.set()
        while len(bodies) < 2:
            await asyncio.sleep(0)
        stream._ends = 0
        while None not in bodies:
            await asyncio.sleep(0)
        stream.put(Announcement("game", {}, []))
        await asyncio.sleep(0.01)

    monkeypatch.setattr(outlet, "KEEP_ALIVE_SECONDS", 0.001)
    *alive, last = written(script)
    assert (set(alive), last) == ({b":\n\n"}, None)


def test_a_slow_reader_is_given_only_the_latest_change():
    async def script(stream, reading, bodies):
        for version in range(5):
            stream.put(Announcement("game", {"v": version}, []))
            await asyncio.sleep(0)
        reading.set()
        await asyncio.sleep(0)

    first, latest = (b'event: game\ndata: {"v": %d}\n\n' % version for version in (0, 4))
    assert written(script) == [first, latest, None]
