"""Scripts, styles and the icon, at addresses that change when they do, so a browser keeps them."""

import hashlib
import mimetypes
from pathlib import Path

from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

FOLDER = Path(__file__).with_name("static")
ROUTE = "/static/{edition}"  # any will do, since a page may be older or newer than this node

mimetypes.add_type("text/javascript", ".js")  # Windows can have it down as plain text


def edition_of(folder: Path) -> str:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()[:10]


PREFIX = ROUTE.format(edition=edition_of(FOLDER))


def static_files() -> ASGIApp:
    return GZipMiddleware(StaticFiles(directory=FOLDER), compresslevel=5)
