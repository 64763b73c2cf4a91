"""Celery's in-memory broker, with workers that sleep until a task comes.

Kombu's own polls, which either delays a bot's reply or keeps an idle server busy.
"""

from typing import Any

from kombu.transport import memory


class Channel(memory.Channel):
    def _get_many(self, queues: list[str], timeout: float | None = None) -> None:
        [name] = queues
        task: Any = self._queue_for(name).get(timeout=timeout)
        self.connection._deliver(task, name)


class Transport(memory.Transport):
    Channel = Channel
    polling_interval = None
