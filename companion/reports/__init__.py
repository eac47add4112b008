"""What Fix offers to save: one ZIP file with all that it takes to make a mistake again, and no names."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec
from msgspec import Struct

from companion import archives, limits
from companion.errors import CompanionError
from companion.games import NAMES, load
from companion.games.engine import Json, Setup
from companion.games.interface.answers import Fact
from companion.games.interface.game import AnyGame
from companion.reports.messages import Damaged, MasksTooLarge, PicturesTooLarge, TooLarge
from companion.scorekeeping.log import Move
from companion.tracking.recording import Moment, Take
from companion.vision.pictures import pixels_in
from companion.vision.teaching.pack import Pack, decode_pack, encode_pack
from companion.words.encoding import from_stored, store_hook, to_stored

INDEX_NAME, PACK_NAME = "report.json", "pack.zip"
VERSION = 2


class Standing(Struct):
    table: Json
    scores: list[int]
    turn: int | None

    @classmethod
    def of(cls, game: AnyGame, state: Any) -> "Standing":
        view = game.views.view(state)
        return cls(to_stored(view.table), game.rules.scores(state), view.turn)


class WrongAnswer(Struct, tag="answer", omit_defaults=True):
    read: list[Fact]
    true: list[Fact]
    house_rules: dict[str, str | int] = {}


class WrongMove(Struct, tag="move"):
    setup: Setup
    events: list[Json]  # that stood before the first picture
    seats: Json | None  # as the tracker knew them then
    moments: list[Moment]
    read: Standing
    true: Standing


class _Index(Struct):
    format: str
    version: int
    game: str
    pictures: int
    mistake: WrongAnswer | WrongMove


@dataclass(frozen=True)
class Report:
    game: str  # or `dice`
    mistake: WrongAnswer | WrongMove
    jpegs: Sequence[bytes]
    pack: Pack | None

    def to_bytes(self) -> bytes:
        index, file = _Index("table-companion-report", VERSION, self.game, len(self.jpegs), self.mistake), io.BytesIO()
        members = {INDEX_NAME: msgspec.json.format(msgspec.json.encode(index, enc_hook=store_hook), indent=1)}
        members |= {f"pictures/{number}.jpg": jpeg for number, jpeg in enumerate(self.jpegs, start=1)}
        if self.pack:
            members[PACK_NAME] = encode_pack(Pack(self.game, tuple(replace(s, origin="") for s in self.pack.samples)))
        with zipfile.ZipFile(file, "w") as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name), content)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Report":
        try:
            archive = archives.Archive(io.BytesIO(data), INDEX_NAME, "report", VERSION)
            if (game := archive.index.get("game")) in NAMES:
                load(game)  # for the messages that label its facts
            if archive.index["version"] == 1:
                from companion.reports.version_1 import upgraded  # only now, since it loads every game

                archive.index["mistake"] = upgraded(archive.index["mistake"])
            index = from_stored(archive.index, _Index)
            if not 1 <= index.pictures <= limits.REPORT_PICTURES:
                raise CompanionError(Damaged())
            if archive.unpacked_bytes > limits.REPORT_BYTES:
                raise CompanionError(TooLarge(limits.REPORT_BYTES // limits.MEGABYTE))
            jpegs = [archive.read(f"pictures/{n}.jpg", limits.PICTURE_BYTES) for n in range(1, index.pictures + 1)]
            pack = decode_pack(archive.read(PACK_NAME, limits.PACK_BYTES)) if archive.has(PACK_NAME) else None
        except (*archives.UNSOUND, msgspec.ValidationError):
            raise CompanionError(Damaged()) from None
        _refuse_too_many_pixels(index.mistake, jpegs)
        return cls(index.game, index.mistake, jpegs, pack)


def _refuse_too_many_pixels(mistake: WrongAnswer | WrongMove, jpegs: Sequence[bytes]) -> None:
    """A plain picture of any size takes only a few bytes."""
    masks = [mask for moment in mistake.moments for mask in moment.masks] if isinstance(mistake, WrongMove) else []
    mask_pixels = sum(map(pixels_in, masks))
    if mask_pixels > limits.REPORT_MASK_PIXELS:
        raise CompanionError(MasksTooLarge(limits.REPORT_MASK_PIXELS // 10**6))
    if sum(map(pixels_in, jpegs)) > limits.REPORT_PIXELS:
        raise CompanionError(PicturesTooLarge(limits.REPORT_PIXELS // 10**6))


def wrong_move(game: AnyGame, setup: Setup, takes: Sequence[Take], read: Any, true: Any) -> WrongMove:
    """`read` and `true` are states."""
    players = tuple(f"Player {number}" for number in range(1, len(setup.players) + 1))
    nameless = replace(setup, players=players, seats=tuple(replace(seat, avatar="") for seat in setup.seats))
    seats = msgspec.json.decode(takes[0].notes or "{}").get("seats")  # the questions beside them have names in them
    standings = Standing.of(game, read), Standing.of(game, true)
    return WrongMove(nameless, played(takes[0].moves), seats, [take.moment for take in takes], *standings)


def played(moves: Sequence[Move[Any, Any]]) -> list[Json]:
    return [event for move in moves for event in move.played]
