"""The page itself, each game's part of it, the artwork and the printable kits."""

from importlib.resources import files
from typing import Annotated

from flask import Response, abort, current_app, request, send_from_directory

from companion.games import NAMES, load
from companion.vision.pictures import encode_jpeg
from companion.web.catalogue import Catalogue, every_game
from companion.web.encoding import language
from companion.web.openapi import OpenApi, describe_routes
from companion.web.routes import download, table
from companion.web.routing import Media, Routes
from companion.web.shell import render_shell

routes = Routes("pages")

ARTWORK_SECONDS = 3600
LONGEST_PIECE_NAME = 200  # characters; a card of six sticks takes about 70


@routes.blueprint.get("/")
def shell() -> str:
    return render_shell(script="main", games=NAMES)


@routes.get("/api/games")
def catalogue() -> Catalogue:
    return every_game()


@routes.get("/api/openapi.json")
def openapi() -> OpenApi:
    return describe_routes(current_app)


@routes.blueprint.get("/games/<game:game>/<name>")
def game_file(game: str, name: str) -> Response:
    if not name.endswith((".js", ".css")):
        abort(404)
    return send_from_directory(str(files(f"companion.games.{game}") / "page"), name)


@routes.blueprint.get("/art/<game:game>")
def artwork(game: str) -> Response:
    """A piece in the project's own artwork. With `taught`, the family's own picture of it comes first."""
    name = request.args.get("piece", "")[:LONGEST_PIECE_NAME]
    face = table().packs.face(game, name) if "taught" in request.args else None
    if face is not None:
        response = Response(encode_jpeg(face), mimetype="image/jpeg")
    else:
        try:
            response = Response(load(game).equipment.piece(name).to_svg(), mimetype="image/svg+xml")
        except (LookupError, ValueError):
            abort(404)
    response.headers["Cache-Control"] = f"private, max-age={ARTWORK_SECONDS}"
    return response


@routes.get("/api/kit/<game:game>/<paper>")
def kit(game: str, paper: str) -> Annotated[Response, Media("application/pdf")]:
    from companion.staging.kit import PAPERS, kit_pdf

    if paper not in PAPERS:
        abort(404)
    return download(kit_pdf(load(game).equipment.kit(), paper, language()), f"{game}-{paper}.pdf", "application/pdf")
