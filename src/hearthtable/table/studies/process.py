"""The process that runs one slow study: a job comes in on stdin, and news goes out on stdout."""

import pickle
import sys
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hearthtable.games import all_games
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.studies.report import Report
from hearthtable.kernel.studies.study import Bench, LoggedRoll, Shelved

NEWS_SECONDS = 0.1


class Job(NamedTuple):
    game: str
    study: str
    document: Document
    rolls: Sequence[LoggedRoll]
    values: Document
    versions: Mapping[str, Shelved]


class Done(NamedTuple):
    """Progress. It is 0 of 0 until the study has begun."""

    done: int = 0
    total: int = 0
    waiting: bool = False


def _tell(news: Done | Report | Refusal) -> None:
    # If the server has gone, this fails, and the process ends with it.
    pickle.dump(news, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main() -> None:
    job: Job = pickle.load(sys.stdin.buffer)
    game, told = all_games()[job.game], 0.0

    def progress(done: int, total: int) -> None:
        nonlocal told
        if time.monotonic() - told > NEWS_SECONDS:
            told = time.monotonic()
            _tell(Done(done, total))

    bench = Bench(game.state_type.model_validate(job.document), job.rolls, job.versions)
    try:
        _tell(game.lab.by_id[job.study].run(bench, job.values, progress))
    except Refusal as refusal:
        _tell(refusal)
