"""The server's addresses. None of them names a file: all that is served is made from the workbench."""

from asyncio import CancelledError
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, StringConstraints
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from senseweave.base.errors import InputError, SenseweaveError, SpecError, unknown
from senseweave.report.page import as_json, render_page
from senseweave.report.sense_table import for_excel
from senseweave.report.senses_page import senses_page
from senseweave.senses.teaching import Suggestion
from senseweave.server import changing
from senseweave.server.activity import Activity
from senseweave.server.changing import AboutWord, Details, Word, parsed
from senseweave.server.jobs import Jobs
from senseweave.server.reading import Reading
from senseweave.tasks.workbench import Workbench

SIMILAR_LINES = 50
EXPORTS: Mapping[str, Callable[[Workbench], str]] = {
    "senses.csv": lambda bench: for_excel(bench.export("csv")),
    "senses.xml": lambda bench: bench.export("tei-lex0"),
    "candidates.csv": lambda bench: for_excel(bench.export("candidates")),
    "report.html": lambda bench: senses_page(bench.result().saved),
}


class Query(BaseModel):
    word: Word
    query: Annotated[str, StringConstraints(max_length=200)] = ""
    line: str = ""
    count: int = 10


def build_app(bench: Workbench, jobs: Jobs) -> Starlette:
    reading, activity = Reading(bench), Activity()
    route = partial(_route, activity)

    def page(request: Request, body: bytes) -> Response:
        data = {"has_corpus": bench.has_corpus, "folder": str(bench.folder), "folder_name": bench.folder.name}
        return HTMLResponse(_encoded(render_page("workbench", "Workbench", bench.language, data)))

    def status(request: Request, body: bytes) -> object:
        return {"jobs": jobs.listed(), "step": activity.step(), "revision": bench.revision}

    def export(request: Request, body: bytes) -> Response:
        if (name := request.path_params["name"]) not in EXPORTS:
            raise SpecError(unknown("export", name, EXPORTS))
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(_encoded(EXPORTS[name](bench)), media_type="application/octet-stream", headers=headers)

    def find(body: bytes) -> None:
        if not bench.has_corpus:
            raise InputError("the result's corpus is not here. Start again as `senseweave serve CORPUS --out DIR`.")
        jobs.add(parsed(AboutWord, body).word)

    def similar(body: bytes) -> object:
        asked = parsed(Details, body)
        return _suggested(bench.similar(asked.word, asked.lines, SIMILAR_LINES))

    def get(name: str, answer: Callable[[Query], object]) -> Route:
        return route(f"/api/{name}", "GET", lambda request, _: answer(parsed(Query, dict(request.query_params))))

    def post(name: str, answer: Callable[[bytes], object]) -> Route:
        return route(f"/api/{name}", "POST", lambda _, body: answer(body))

    def decide(request: Request, body: bytes) -> object:
        return changing.decide(bench, request.path_params["action"], body)

    return Starlette(
        routes=[
            route("/", "GET", page),
            route("/api/status", "GET", status),
            route("/api/overview", "GET", lambda *_: reading.overview()),
            route("/api/history", "GET", lambda request, _: reading.history(request.query_params.get("word"))),
            route("/api/export/{name}", "GET", export),
            get("word", lambda asked: reading.word(asked.word)),
            get("lines", lambda asked: reading.lines(asked.word)),
            get("search", lambda asked: reading.search(asked.word, asked.query)),
            get("surroundings", lambda asked: reading.surroundings(asked.word, asked.line)),
            get("queue", lambda asked: _suggested(bench.queue(asked.word, asked.count))),
            route("/api/decide/{action}", "POST", decide),
            post("undo", lambda body: changing.undo(bench, body)),
            post("redo", lambda body: changing.redo(bench, body)),
            post("import", lambda body: changing.import_edits(bench, body)),
            post("similar", similar),
            post("stop", lambda _: activity.cancel()),
            post("find", find),
            post("cancel", lambda body: jobs.cancel(parsed(AboutWord, body).word)),
        ]
    )


def _route(activity: Activity, path: str, method: str, answer: Callable[[Request, bytes], object]) -> Route:
    def respond(request: Request, body: bytes) -> Response:
        try:
            with activity.following():
                found = answer(request, body)
        except (SenseweaveError, OSError) as error:
            message = str(error)
            status = 400 if isinstance(error, SenseweaveError) else 500
            return PlainTextResponse(_encoded(message[:1].upper() + message[1:]), status)
        if isinstance(found, Response):
            return found
        return Response(_encoded(as_json(found)), media_type="application/json")

    async def endpoint(request: Request) -> Response:
        try:
            return await run_in_threadpool(respond, request, await request.body())
        except (ClientDisconnect, CancelledError):
            return PlainTextResponse("The request was cut short, or the server is stopping.", 503)

    return Route(path, endpoint, methods=[method])


def _suggested(suggestions: list[Suggestion]) -> list[dict[str, Any]]:
    return [{"id": each.line.id, "rival": each.rival} for each in suggestions]


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
