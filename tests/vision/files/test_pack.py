import errno
import io
import itertools
import json
import os
import random
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion import limits
from companion.storage.packs import import_pack, open_pack, teach_pack
from companion.vision.teaching.pack import VERSION, PackError, Sample, add_to_pack, decode_pack, export_pack, load_pack


def face(shade, height=30, width=20):
    return np.full((height, width, 3), (shade, 0, 255), np.uint8)


def contents(pack):
    return [(sample.label, int(sample.picture[0, 0, 0])) for sample in pack.samples]


def archive(members=None, root="", method=zipfile.ZIP_DEFLATED, **changes):
    index = {"format": "table-companion-pack", "version": 1, "game": "fairy"}
    index |= {"samples": [{"label": "stem:NS", "file": "a.png"}], **changes}
    files = {"pack.json": json.dumps(index), "a.png": cv2.imencode(".png", face(7))[1].tobytes(), **(members or {})}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as zipped:
        for name, data in files.items():
            zipped.writestr(zipfile.ZipInfo(root + name), data, method)
    return buffer.getvalue()


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_stored_pack_of_each_version_opens(version):
    pack = open_pack("fairy", Path(__file__).with_name(f"pack-version-{version}.zip"))
    assert contents(pack) == [("base:N", 10), ("stem:NES", 200)]
    assert np.array_equal(pack.samples[1].picture, face(200))


def test_teaching_again_adds_and_the_same_picture_takes_its_newer_label(tmp_path):
    folder = tmp_path / "наши плитки" / "new"
    teach_pack("fairy", folder, [Sample("base:N", face(1)), Sample("leaf:NS", face(2))])
    teach_pack("fairy", folder, [Sample("Thorn:sn", face(2)), Sample("base:N", face(3))])
    assert contents(load_pack(folder)) == [("base:N", 1), ("thorn:NS", 2), ("base:N", 3)]


def test_a_large_face_is_shrunk_in_proportion(tmp_path):
    add_to_pack(tmp_path, "tiles", [Sample("a", face(1, 960, 480))])
    assert load_pack(tmp_path).samples[0].picture.shape == (192, 96, 3)


def test_an_import_keeps_what_was_already_taught(tmp_path):
    teach_pack("fairy", tmp_path / "theirs", [Sample("rot:N", face(1))])
    teach_pack("fairy", tmp_path / "ours", [Sample("base:N", face(2))])
    import_pack("fairy", tmp_path / "ours", export_pack(tmp_path / "theirs"))
    assert contents(load_pack(tmp_path / "ours")) == [("base:N", 2), ("rot:N", 1)]


def test_the_newest_label_stays_in_any_order_of_importing_even_if_the_clock_went_back(tmp_path, monkeypatch):
    files = [archive()]
    import_pack("fairy", tmp_path, files[0])
    for label, now in (("rot:N", 2e9), ("base:N", 5.0)):
        monkeypatch.setattr("time.time", lambda now=now: now)
        teach_pack("fairy", tmp_path, [Sample(label, face(7))])
        files.append(export_pack(tmp_path))
    monkeypatch.undo()
    for number, order in enumerate(itertools.permutations(files)):
        for file in order:
            pack = import_pack("fairy", tmp_path / str(number), file, saved=3e9)
        assert contents(pack) == [("base:N", 7)]


def test_a_pack_that_was_unzipped_and_zipped_again_opens():
    assert contents(decode_pack(archive({"__MACOSX/._pack.json": b"x"}, root="our pack/"))) == [("stem:NS", 7)]


def test_names_inside_an_import_never_reach_the_disk(tmp_path):
    png = cv2.imencode(".png", face(9))[1].tobytes()
    data = archive({"../escaped.png": png}, samples=[{"label": "rot:N", "file": "../escaped.png"}])
    assert contents(import_pack("fairy", tmp_path / "pack", data)) == [("rot:N", 9)]
    assert {path.name for path in tmp_path.rglob("*")} - {".lock"} == {"pack", "pack.zip"}


BAD_IMPORTS = {
    "not a zip": (b"hello", "not a pack"),
    "cut short": (archive()[:-30], "damaged"),
    "newer": (archive(version=VERSION + 1), "newer Table Companion"),
    "another game": (archive(game="refused"), "pieces of refused, not of fairy"),
    "unknown label": (archive(samples=[{"label": "dragon:N", "file": "a.png"}]), "no kind of tile"),
    "no time": (archive(version=2, samples=[{"label": "rot:N", "file": "a.png", "named": "May"}]), "damaged"),
    "missing face": (archive(samples=[{"label": "rot:N", "file": "b.png"}]), "damaged"),
    "too many faces": (archive(samples=[{"label": "rot:N", "file": "a.png"}] * 601), "at most 600"),
    "huge face": (archive({"a.png": cv2.imencode(".png", face(0, 900, 900))[1].tobytes()}), "192 pixels"),
    "swells": (archive({"a.png": bytes(3 * limits.MEGABYTE)}), "damaged"),
    "could swell unseen": (archive(method=zipfile.ZIP_BZIP2), "damaged"),
}


@pytest.mark.parametrize("name", BAD_IMPORTS)
def test_a_bad_import_is_refused_and_changes_nothing(tmp_path, name):
    data, cause = BAD_IMPORTS[name]
    teach_pack("fairy", tmp_path, [Sample("base:N", face(1))])
    with pytest.raises(PackError, match=cause):
        import_pack("fairy", tmp_path, data)
    assert contents(load_pack(tmp_path)) == [("base:N", 1)]


def test_a_full_disk_leaves_the_pack_as_it_was(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    add_to_pack(tmp_path, "tiles", [Sample("a", face(1))])
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(PackError, match="No space left"):
        add_to_pack(tmp_path, "tiles", [Sample("b", face(2))])
    assert contents(load_pack(tmp_path)) == [("a", 1)]
    assert {path.name for path in tmp_path.iterdir()} - {".lock"} == {"pack.zip"}


def test_a_damaged_pack_is_never_overwritten(tmp_path):
    (tmp_path / "pack.zip").write_bytes(b"half a pack")
    with pytest.raises(PackError, match="damaged"):
        add_to_pack(tmp_path, "tiles", [Sample("a", face(1))])
    assert (tmp_path / "pack.zip").read_bytes() == b"half a pack"


def test_one_folder_holds_one_game(tmp_path):
    add_to_pack(tmp_path, "tiles", [Sample("a", face(1))])
    with pytest.raises(PackError, match="another folder for fairy"):
        teach_pack("fairy", tmp_path, [Sample("base:N", face(2))])


def test_lessons_at_the_same_moment_all_arrive(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda i: add_to_pack(tmp_path, "tiles", [Sample(f"t{i}", face(i))]), range(8)))
    assert sorted(contents(load_pack(tmp_path))) == [(f"t{i}", i) for i in range(8)]


def test_damaged_bytes_give_the_true_pack_or_a_message():
    rng, clean = random.Random(1), archive()
    for _ in range(1500):
        data = bytearray(clean)
        for _ in range(rng.randint(1, 4)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            assert contents(decode_pack(bytes(data))) == [("stem:NS", 7)]
        except PackError as error:
            assert "damaged" in str(error)


@pytest.mark.parametrize("value", [None, True, -1, 1.5, "", "\0", [], [[]], {}, [{}], [{"label": 1, "file": 2}]])
@pytest.mark.parametrize("field", ["format", "version", "game", "samples"])
def test_a_wrong_value_in_the_index_gives_a_message(field, value):
    with pytest.raises(PackError):
        decode_pack(archive(**{field: value}))
