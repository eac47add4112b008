"""Writes what `GET /api/openapi.json` answers to the file that is named."""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from companion.play.table import Table
from companion.web.app import create_app
from companion.web.sharing import Sharing

with tempfile.TemporaryDirectory() as data, closing(Table(Path(data))) as table:
    answer = create_app(table, Sharing(Path(data))).test_client().get("/api/openapi.json")
assert answer.status_code == 200, answer.text
Path(sys.argv[1]).write_bytes(answer.data)
