"""A loopback relay that makes a local server seem far away, slow or cut off."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Iterator


class Relay:
    """Forwards `port` to `target`. `round_trip` is in seconds; both can change while it runs."""

    def __init__(self, target: int) -> None:
        self.target = target
        self.port = 0
        self.round_trip = 0.0
        self.bits_a_second = float("inf")
        self._up = True
        self._free_at = [0.0, 0.0]  # All connections share one link in each direction.
        self._writers: set[asyncio.StreamWriter] = set()

    def cut(self) -> None:
        self._up = False
        for writer in list(self._writers):
            self._loop.call_soon_threadsafe(writer.transport.abort)

    def restore(self) -> None:
        self._up = True

    async def _serve(self, ready: threading.Event) -> None:
        self._loop, self._done = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.port = listener.sockets[0].getsockname()[1]
        ready.set()
        await self._done.wait()
        listener.close()

    async def _join(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        ends = [writer]
        with contextlib.suppress(OSError, asyncio.CancelledError):
            if self._up:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
                ends.append(far_writer)
                self._writers.update(ends)
                await asyncio.gather(
                    self._carry(reader, far_writer, 0), self._carry(far_reader, writer, 1)
                )
        for end in ends:
            self._writers.discard(end)
            end.close()

    async def _carry(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, way: int
    ) -> None:
        parcels: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while True:
                due, data = await parcels.get()
                await asyncio.sleep(due - time.monotonic())
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        delivering = asyncio.create_task(deliver())
        try:
            while not reader.at_eof():
                data = await reader.read(16_384)
                start = max(time.monotonic(), self._free_at[way])
                self._free_at[way] = start + 8 * len(data) / self.bits_a_second
                parcels.put_nowait((self._free_at[way] + self.round_trip / 2, data))
        finally:
            parcels.put_nowait((0, b""))
            await delivering


@contextlib.contextmanager
def relayed(target: int) -> Iterator[Relay]:
    relay, ready = Relay(target), threading.Event()
    thread = threading.Thread(target=lambda: asyncio.run(relay._serve(ready)))
    thread.start()
    ready.wait()
    try:
        yield relay
    finally:
        relay.cut()
        relay._loop.call_soon_threadsafe(relay._done.set)
        thread.join()
