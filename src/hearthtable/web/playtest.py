"""Playtesting: versions of the rules, remarks on them, and the files that carry both."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from hearthtable.kernel.refusal import Malformed
from hearthtable.kernel.versions import NOW, ORIGINAL
from hearthtable.table.keeping.exporting import file_name
from hearthtable.table.playtest.asking import confused_view, leaving_view, questions_view
from hearthtable.table.playtest.comparing import compared, marked, versions_view
from hearthtable.table.playtest.gathering import gather
from hearthtable.table.playtest.leaving import Leaving, as_file
from hearthtable.table.playtest.records import KeptVersion, Remark, filed
from hearthtable.table.playtest.remarks import LAST_LINE
from hearthtable.table.playtest.rules import address_of
from hearthtable.table.playtest.versions import file_of
from hearthtable.web.access import Caller, Gm, Seated
from hearthtable.web.bodies import BYTES, long_reply, saved_as
from hearthtable.web.pages import LONGEST_NAMING, painter_for, table_page
from hearthtable.web.site import AtSite, Site

router = APIRouter()

VersionId = Annotated[str, Query(description=f"A version's id, `{NOW}` or `{ORIGINAL}`.")]


async def _in_thread(site: Site, caller: Caller, make: Callable[[], Response]) -> Response:
    return await site.tables.lanes.read(caller.snapshot.campaign.id, make)


def _kept(site: Site, caller: Caller) -> list[KeptVersion]:
    return filed(site.tables.store, caller.snapshot.campaign.id, KeptVersion)


@router.get("/api/campaigns/{id}/versions")
async def list_versions(site: AtSite, caller: Gm) -> Response:
    """The label of what the table is `playing`, and its `versions`, newest first."""
    return await _in_thread(
        site, caller, lambda: long_reply(versions_view(caller.snapshot, _kept(site, caller)))
    )


@router.get("/api/campaigns/{id}/versions/differences")
async def compare_versions(
    site: AtSite, caller: Gm, first: VersionId = ORIGINAL, second: VersionId = NOW
) -> Response:
    """The parts of the rules that differ, each with `changes` of [what, was, now]."""
    compare = partial(compared, caller.snapshot, first=first, second=second)
    return await _in_thread(site, caller, lambda: long_reply(compare(_kept(site, caller))))


@router.get(
    "/api/campaigns/{id}/versions/file",
    response_class=Response,
    responses={200: {"content": {"application/toml": BYTES}}},
)
async def version_file(site: AtSite, caller: Gm, version: VersionId = NOW) -> Response:
    """All of a version's homebrew as one file, for `load_version` or `load_homebrew`."""

    def make() -> Response:
        name, text = file_of(caller.snapshot, _kept(site, caller), version)
        headers = saved_as(file_name(name, "homebrew", ".toml"))
        return Response(text, headers=headers, media_type="application/toml")

    return await _in_thread(site, caller, make)


@router.get("/api/campaigns/{id}/feedback")
async def read_feedback(
    site: AtSite,
    caller: Gm,
    version: Annotated[str, Query(description="One of its `versions`.")] = "",
) -> Response:
    """This table's remarks and the pooled ones, by rule, each rule with the record of its rolls."""
    return await _in_thread(
        site, caller, lambda: long_reply(gather(site.tables.store, caller.snapshot, version))
    )


@router.get("/api/campaigns/{id}/playtest")
async def playtest_file(
    site: AtSite,
    caller: Gm,
    seen: Annotated[
        int | None, Query(description="Leaves out remarks made after this `version`.")
    ] = None,
    words: Annotated[bool, Query(description="False leaves out all that people typed.")] = True,
) -> Response:
    """This table's playtest, for `pool_playtest`: rolls and remarks by rule, with no names."""
    snapshot, store = caller.snapshot, site.tables.store

    def make() -> Response:
        leaving = Leaving(store, snapshot, filed(store, snapshot.campaign.id, Remark))
        playtest = leaving.playtest(seen=seen, words=words)
        name = file_name(f"{snapshot.game.title} {playtest.table[:6]}", "playtest")
        return Response(as_file(playtest), headers=saved_as(name), media_type="application/json")

    return await _in_thread(site, caller, make)


@router.get("/t/{id}/versions", include_in_schema=False)
async def versions_page(
    request: Request, site: AtSite, caller: Seated, first: str = "", second: str = ""
) -> Response:
    def shelf() -> object:
        kept = _kept(site, caller)
        view = versions_view(caller.snapshot, kept)
        # A kept link may name a version that has since been removed.
        known = {first, second} <= {choice.value for choice in view["choices"]}
        pair = (first, second) if known else view["usual"]
        try:
            return view, compared(caller.snapshot, kept, *pair), ""
        except Malformed as unreadable:
            # The page is still needed, to remove that version.
            return (
                view,
                {"first": pair[0], "second": pair[1], "differences": []},
                unreadable.message,
            )

    return await table_page(
        request, site, caller, "playtest/versions.html", shelf=shelf, marked=marked
    )


@router.get("/t/{id}/confused", include_in_schema=False)
async def confused_page(
    request: Request,
    site: AtSite,
    caller: Seated,
    rule: Annotated[str, Query(max_length=LONGEST_NAMING)] = "",
    line: Annotated[int | None, Query(ge=1, le=LAST_LINE)] = None,
    reading: bool = False,
) -> Response:
    ask = partial(
        confused_view, site.tables.store, caller.snapshot, anchors=rule.split(), line=line
    )
    back = "./" + (address_of(rule) if reading else "")
    return await table_page(request, site, caller, "playtest/confused.html", ask=ask, back=back)


@router.get("/t/{id}/questions", include_in_schema=False)
async def questions_page(
    request: Request, site: AtSite, caller: Seated, session: int | None = None
) -> Response:
    asked = caller.snapshot.state.session if session is None else session
    ask = partial(questions_view, site.tables.store, caller.snapshot, session=asked)
    return await table_page(request, site, caller, "playtest/questions.html", ask=ask)


@router.get("/t/{id}/feedback", include_in_schema=False)
async def feedback_page(
    request: Request, site: AtSite, caller: Seated, version: str = ""
) -> Response:
    if not painter_for(request, caller).actor.is_gm:
        return await questions_page(request, site, caller)
    gathered = partial(gather, site.tables.store, caller.snapshot, version)
    return await table_page(
        request, site, caller, "playtest/feedback.html", gather=gathered, only=version
    )


@router.get("/t/{id}/send-playtest", include_in_schema=False)
async def leaving_page(request: Request, site: AtSite, caller: Seated) -> Response:
    if not painter_for(request, caller).actor.is_gm:
        return await questions_page(request, site, caller)
    leave = partial(leaving_view, site.tables.store, caller.snapshot)
    return await table_page(request, site, caller, "playtest/leaving.html", leave=leave)
