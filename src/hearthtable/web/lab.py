"""The lab: its page, and the same studies for scripts."""

import asyncio
import signal
import threading
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, FastAPI, Query, Request, Response, WebSocket, WebSocketDisconnect
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.refusal import Malformed, Refusal
from hearthtable.kernel.state import Actor
from hearthtable.kernel.studies.report import Report, interval_text, shown
from hearthtable.kernel.studies.study import Bench, Given, LoggedRoll, Study, quietly
from hearthtable.lab import charts, writing
from hearthtable.lab.asking import filled, read_values, read_what_fits
from hearthtable.store.rolls import rolls
from hearthtable.table.playtest.versions import shelved
from hearthtable.table.snapshot import Snapshot
from hearthtable.table.studies.process import Done, Job
from hearthtable.table.studies.runs import Runs
from hearthtable.web.access import Caller, CampaignId, Seated, cookie_token, identify, looking_as
from hearthtable.web.bodies import reply, saved_as
from hearthtable.web.pages import table_page
from hearthtable.web.site import AtSite, Site
from hearthtable.web.templating import templates

# What a study costs of a seat's allowance of requests.
COST = 40

_NOT_PARAMETERS = {"study", "run", "as", "format", "table"}


@asynccontextmanager
async def _ending_studies(app: FastAPI) -> AsyncIterator[None]:
    """Uvicorn waits for open requests before it stops an app, so we listen for its signals."""

    def hear(uvicorns: Callable[..., object], *args: object) -> None:
        app.state.runs.stopping = True
        uvicorns(*args)

    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGINT, signal.SIGTERM):
            if callable(handler := signal.getsignal(number)):
                signal.signal(number, partial(hear, handler))
    yield


router = APIRouter(lifespan=_ending_studies)


def _given(request: HTTPConnection) -> Given:
    query = request.query_params
    return {name: query.getlist(name) for name in query if name not in _NOT_PARAMETERS}


def _viewer(request: HTTPConnection, caller: Caller) -> Actor:
    return looking_as(caller.snapshot, caller.actor, request.query_params.get("as", ""))


async def _bench(site: Site, snapshot: Snapshot, study: Study) -> Bench[Any]:
    """With what the study's form needs."""
    if not study.reads_versions:
        return Bench(snapshot.state)
    versions = site.tables.lanes.read(snapshot.campaign.id, shelved, site.tables.store, snapshot)
    return Bench(snapshot.state, versions=await versions)


@dataclass(frozen=True)
class Question:
    snapshot: Snapshot
    actor: Actor
    study: Study
    bench: Bench[Any]
    values: Document

    @classmethod
    async def of(cls, request: HTTPConnection, site: Site, caller: Caller, id: str) -> "Question":
        snapshot, actor, given = caller.snapshot, _viewer(request, caller), _given(request)
        study = snapshot.game.lab.find(snapshot.sight(actor), id)
        bench = await _bench(site, snapshot, study)
        values = read_values(study.form(bench, given), given)
        site.rates.reads.spend((snapshot.campaign.id, caller.actor.seat), COST)
        return cls(snapshot, actor, study, bench, values)

    async def answer(self, site: Site, runs: Runs) -> AsyncGenerator[Done | Report]:
        snapshot, study, id = self.snapshot, self.study, self.snapshot.campaign.id
        logged = []
        if study.reads_log:
            rows = await site.tables.lanes.read(id, rolls, site.tables.store, id, self.actor)
            logged = [LoggedRoll(*row) for row in rows]
        bench = replace(self.bench, rolls=logged)
        if not study.slow(bench, self.values):
            yield await site.tables.lanes.read(id, study.run, bench, self.values, quietly)
            return
        job = Job(
            snapshot.game.id, study.id, snapshot.document, logged, self.values, bench.versions
        )
        async with aclosing(runs.run(id, job)) as news:
            async for step in news:
                yield step


@router.get("/t/{id}/lab", include_in_schema=False)
async def lab_page(request: Request, site: AtSite, caller: Seated, study: str = "") -> Response:
    lab, sight = caller.snapshot.game.lab, caller.snapshot.sight(_viewer(request, caller))
    studies, given = lab.open_to(sight.is_gm), _given(request)
    chosen = lab.find(sight, study or next((first.id for first in studies), ""))
    bench = await _bench(site, caller.snapshot, chosen)
    groups = chosen.form(bench, given)
    # A kept link may name a scene that has since been played.
    values, mistake = read_what_fits(groups, given)
    return await table_page(
        request, site, caller, "lab/page.html",
        studies=studies, study=chosen, groups=filled(groups, values), mistake=mistake,
        usual=read_values(chosen.form(bench, {}), {}),
        starts=not mistake and (not chosen.button or "run" in request.query_params),
    )  # fmt: skip


def _drawn(report: Report) -> Document:
    html = templates.get_template("lab/report.html").render(
        report=report, charts=charts, shown=shown, interval_text=interval_text
    )
    sheets = {table.id: writing.as_csv(writing.only(report, table.id)) for table in report.tables}
    return {
        "html": html,
        "json": writing.as_json(report),
        "csv": sheets | {"": writing.as_csv(report)},
    }


async def _report(id: str, study: str, socket: WebSocket, site: Site) -> None:
    async def tell(news: Document) -> None:
        # Sending to a socket that has just closed raises either of these.
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.send_text(to_json(news).decode())

    try:
        caller = await identify(site, id, cookie_token(socket, id))
        question = await Question.of(socket, site, caller, study)
        async with aclosing(question.answer(site, socket.app.state.runs)) as news:
            async for step in news:
                await tell(
                    await asyncio.to_thread(_drawn, step)
                    if isinstance(step, Report)
                    else step._asdict()
                )
    except Refusal as refusal:
        await tell({"code": refusal.code, "message": refusal.message})


@router.websocket("/t/{id}/lab/{study}")
async def follow_study(id: CampaignId, study: str, socket: WebSocket, site: AtSite) -> None:
    """Its progress, and then its report or a refusal. The work stops when the page hangs up."""
    await socket.accept()
    async with asyncio.TaskGroup() as tasks:
        work = tasks.create_task(_report(id, study, socket, site))
        hung_up = tasks.create_task(socket.receive())
        await asyncio.wait([work, hung_up], return_when=asyncio.FIRST_COMPLETED)
        work.cancel()
        hung_up.cancel()
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close()


@router.get("/api/campaigns/{id}/lab")
async def list_studies(site: AtSite, caller: Seated) -> Response:
    """The studies that this seat may run, each with its parameters."""
    studies = []
    for study in caller.snapshot.game.lab.open_to(caller.actor.is_gm):
        groups = study.form(await _bench(site, caller.snapshot, study), {})
        about = {"id": study.id, "title": study.title, "about": study.about}
        studies.append(about | {"parameters": [b for group in groups for b in group.asked()]})
    return reply({"studies": studies})


@router.get("/api/campaigns/{id}/lab/{study}")
async def run_study(
    study: str,
    request: Request,
    site: AtSite,
    caller: Seated,
    format: Literal["json", "csv"] = "json",
    table: Annotated[str, Query(description="Only the table with this id.")] = "",
) -> Response:
    """Run a study with this campaign's numbers. Its parameters go in the query."""
    question = await Question.of(request, site, caller, study)
    async with aclosing(question.answer(site, request.app.state.runs)) as news:
        while not isinstance(step := await anext(news), Report):
            if await request.is_disconnected():
                raise Malformed("cut_short", "The request stopped half way.")
    report = writing.only(step, table)
    if format == "json":
        return reply(writing.as_json(report))
    # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
    sheet = writing.as_csv(report).encode("utf-8-sig")
    return Response(sheet, headers=saved_as(f"{question.study.id}.csv"), media_type="text/csv")
