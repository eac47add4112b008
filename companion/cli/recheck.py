"""`companion recheck`: whether the mistakes that families have reported are still made."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from companion import limits
from companion.cli import messages
from companion.errors import CompanionError
from companion.files import expanded, read_file
from companion.reports import Report
from companion.reports.recheck import still_wrong
from companion.words.catalogue import ENGLISH
from companion.words.formats import listed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "reports", metavar="REPORT", nargs="+", help="a report saved at the end of Fix, or a folder of them"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object for each report")


def run(args: argparse.Namespace) -> int:
    failed = False
    for path in _files(args.reports):
        try:
            wrong = still_wrong(Report.from_bytes(read_file(expanded(path), limits.REPORT_BYTES)))
            why = f"Still wrong: {listed(list(map(str, wrong)), '', ENGLISH)}." if wrong else ""
        except CompanionError as error:
            why = str(error)
        line = {"report": path, "right": not why} | ({"why": why} if why else {})
        print(json.dumps(line) if args.json else f"{path}: {why or 'Right.'}", flush=True)
        failed |= bool(why)
    return int(failed)


def _files(given: list[str]) -> Iterator[str]:
    """A Mac leaves a hidden twin beside each file that it copies."""
    for path in given:
        if not expanded(path).is_dir():
            yield path
        elif found := [f for f in sorted(expanded(path).rglob("*")) if _is_a_report(f)]:
            yield from map(str, found)
        else:
            raise CompanionError(messages.NoReports(path))


def _is_a_report(file: Path) -> bool:
    return file.suffix.lower() == ".zip" and not file.name.startswith(".") and file.is_file()
