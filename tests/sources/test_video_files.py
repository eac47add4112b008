import math
import struct
import subprocess
import sys
from fractions import Fraction

import av
import cv2
import numpy as np
import pytest
from network_camera import h264_encoder

from companion.cli import main
from companion.errors import CompanionError
from companion.sources import open_source
from companion.sources.folder import Folder
from companion.sources.video import Video
from companion.tracking.replay import decoded_ahead

WAIT = 20  # seconds; only a failing test waits so long


def picture(level=100):
    """Grey, with a white block at its top left."""
    shown = np.full((96, 160, 3), level, np.uint8)
    shown[:32, :48] = 255
    return shown


def write(path, codec="libx264", times=None, container=None):
    """Each frame is as bright as 100 times its time."""
    with open(path, "wb") as file, av.open(file, "w", format=container or path.suffix[1:].lower()) as video:
        stream = video.add_stream(codec, rate=30)
        stream.codec_context.width, stream.codec_context.height = 160, 96
        stream.codec_context.pix_fmt = "yuvj420p" if codec == "mjpeg" else "yuv420p"
        for tick in [round(time * 30) for time in times] if times else range(45):
            frame = av.VideoFrame.from_ndarray(picture(round(tick / 30 * 100)), format="bgr24")
            frame.pts, frame.time_base = tick, Fraction(1, 30)
            video.mux(stream.encode(frame))
        video.mux(stream.encode())
    return path


def tagged(path, turn):
    """Writes the matrix in a MOV's track header, which PyAV 15 can't."""
    data = bytearray(path.read_bytes())
    cos, sin = (round(2**16 * of(math.radians(turn))) for of in (math.cos, math.sin))
    struct.pack_into("!5i", data, data.rindex(b"tkhd") + 44, cos, -sin, 0, sin, cos)
    path.write_bytes(data)
    return path


def taken(source):
    source.start()
    frames = []
    while not (source.fault and source.fault.code == "ended"):
        frames += filter(None, [source.take(0.01)])
    return frames


@pytest.mark.parametrize(
    ("name", "codec", "container"),
    [
        ("game.mp4", "libx264", None),
        ("game.MOV", "libx264", None),
        ("game.webm", "libvpx", None),
        ("game.avi", "mjpeg", None),
        ("spel på söndag 游戏 %03d.avi", "libx264", "mp4"),
    ],
)
def test_every_kind_of_file_gives_ten_frames_a_second_on_its_own_clock(tmp_path, name, codec, container):
    frames = list(Video(write(tmp_path / name, codec, container=container)).frames())
    assert [frame.time for frame in frames] == pytest.approx([step / 10 for step in range(15)], abs=0.002)
    assert [int(frame.picture[70, 120, 0]) for frame in frames] == pytest.approx(range(0, 150, 10), abs=7)


@pytest.mark.parametrize("turn", [90, 180, -90])
def test_a_rotation_tag_is_obeyed(tmp_path, turn):
    shown = next(Video(tagged(write(tmp_path / "phone.mov"), turn)).frames()).picture
    upright = np.rot90(picture(0), turn // 90)  # the tag counts anticlockwise
    assert shown.shape == upright.shape
    assert np.abs(shown.astype(int) - upright).mean() < 3


def test_with_a_variable_frame_rate_a_frame_stays_until_the_next(tmp_path):
    frames = list(Video(write(tmp_path / "screen.mp4", times=[0, 0.1, 0.2, 1.5, 1.6, 2.0])).frames())
    held = [frame for frame in frames if 0.3 < frame.time < 1.45]
    assert len(held) >= 6
    assert all(abs(int(frame.picture[70, 120, 0]) - 20) <= 4 for frame in held)
    assert frames[-1].time == pytest.approx(2.0)


@pytest.mark.parametrize("content", [b"", b"not a video" * 500, "half"], ids=["empty", "text", "cut short"])
def test_a_bad_file_is_refused_by_name_and_with_no_noise(tmp_path, capfd, content):
    path = write(tmp_path / "game.mp4")
    path.write_bytes(path.read_bytes()[:900] if content == "half" else content)
    with pytest.raises(CompanionError, match=r"game\.mp4 is not a video"):
        list(Video(path).frames())
    assert capfd.readouterr().err == ""


def test_a_recording_drops_no_frame_and_says_when_it_has_ended(tmp_path):
    assert len(taken(Video(write(tmp_path / "game.mp4"), speed=math.inf))) == 15


def test_a_folder_is_shown_in_counting_order_without_its_bad_files(tmp_path):
    for name, level in [("move 10.PNG", 30), ("Move 2.png", 20), ("move 1.png", 10)]:
        (tmp_path / name).write_bytes(cv2.imencode(".png", picture(level))[1].tobytes())
    for name in ("move 3.jpg", "._move 1.png", "notes.txt"):
        (tmp_path / name).write_text("junk")
    frames = taken(Folder(tmp_path, speed=math.inf))
    assert [(frame.picture[70, 120, 0], frame.photo) for frame in frames] == [(10, True), (20, True), (30, True)]


def test_a_folder_shows_pictures_whose_extension_is_odd_or_missing(tmp_path):
    for name, kind, level in [("1.jfif", ".jpg", 10), ("2", ".png", 20), ("3.download", ".webp", 30)]:
        (tmp_path / name).write_bytes(cv2.imencode(kind, picture(level))[1].tobytes())
    write(tmp_path / "4.mp4")
    (tmp_path / "5").mkdir()
    frames = taken(Folder(tmp_path, speed=math.inf))
    assert [frame.picture[70, 120, 0] for frame in frames] == pytest.approx([10, 20, 30], abs=1)


def test_a_source_is_chosen_by_what_its_name_is(tmp_path):
    with pytest.raises(CompanionError, match="no pictures in the folder"):
        open_source(str(tmp_path))
    with pytest.raises(CompanionError, match="no video or folder"):
        open_source("holiday.mp4")
    assert open_source(str(write(tmp_path / "game.mp4"))).kind == "video"
    assert {open_source(name).kind for name in (None, "1", "USB2.0 HD UVC WebCam")} == {"camera"}


def test_decoding_ahead_gives_the_same_frames_and_passes_on_a_fault(tmp_path):
    video = Video(write(tmp_path / "game.mp4"))
    assert [frame.time for frame in decoded_ahead(video.frames())] == [frame.time for frame in video.frames()]
    (tmp_path / "game.mp4").unlink()
    with pytest.raises(CompanionError, match="no video called"):
        list(decoded_ahead(video.frames()))


@pytest.mark.parametrize(("name", "codec"), [("film.avi", "mjpeg"), ("film.webm", "libvpx")])
def test_a_video_that_was_cut_short_is_followed_as_far_as_it_goes_and_says_where(tmp_path, capsys, name, codec):
    file = write(tmp_path / name, codec, times=[tick / 30 for tick in range(75)])
    assert (main(["replay", "any", str(file), "--json"]), capsys.readouterr().err) == (0, "")
    file.write_bytes(file.read_bytes()[: file.stat().st_size * 6 // 10])
    assert main(["replay", "any", str(file), "--json"]) == 0
    printed = capsys.readouterr()
    assert printed.out.endswith('{"event": "result"}\n') and f"{name} breaks off at " in printed.err


def joined(path, *sizes):
    """A bare stream of MJPEG or H.264, with three frames of each size."""
    with path.open("wb") as file:
        for width, height in sizes:
            shown, encoder = np.full((height, width, 3), 100, np.uint8), h264_encoder(width, height)
            if path.suffix == ".mjpeg":
                file.write(cv2.imencode(".jpg", shown)[1].tobytes() * 3)
            else:
                file.write(b"".join(map(bytes, encoder.encode(av.VideoFrame.from_ndarray(shown, format="bgr24")))) * 3)
    return path


@pytest.mark.parametrize("name", ["film.mjpeg", "film.h264"])
def test_a_video_that_changes_shape_is_not_squashed(tmp_path, name):
    frames = list(Video(joined(tmp_path / name, (160, 96), (96, 160), (96, 160))).frames())
    assert [frames[0].picture.shape, frames[-1].picture.shape] == [(96, 160, 3), (160, 96, 3)]


@pytest.mark.parametrize("name", ["film.mjpeg", "film.h264"])
@pytest.mark.parametrize("beginning", [[], [(160, 96)] * 9], ids=["from the start", "part way"])
def test_a_video_with_frames_beyond_the_limit_is_refused(tmp_path, name, beginning):
    file = joined(tmp_path / name, *beginning, (4352, 4352))
    with pytest.raises(CompanionError, match="larger than the limit of 17 megapixels"):
        list(Video(file).frames())


def test_a_playlist_opens_no_other_file(tmp_path):
    write(tmp_path / "part.ts", container="mpegts")
    lines = ["#EXTM3U", "#EXT-X-TARGETDURATION:2", "#EXTINF:1.5,", str(tmp_path / "part.ts"), "#EXT-X-ENDLIST"]
    (tmp_path / "list.m3u8").write_text("\n".join(lines), encoding="utf-8")
    with pytest.raises(CompanionError, match="not a video"):
        Video(tmp_path / "list.m3u8")


def test_without_pyav_a_webcam_still_opens_and_a_video_says_what_it_needs(tmp_path):
    script = "import sys; sys.modules['av'] = None; import companion.web.dashboard; from companion.cli import main; "
    script += "from companion.sources import open_source; open_source(None); main(['replay', 'any', sys.argv[1]])"
    done = subprocess.run([sys.executable, "-c", script, write(tmp_path / "game.mp4")], capture_output=True, text=True)
    assert done.returncode == 0 and "need Python 3.11 to 3.14" in done.stderr


def test_a_title_in_an_old_code_page_does_not_stop_a_video(tmp_path):
    file = write(tmp_path / "game.avi", "mjpeg")
    assert b"Lavf" in file.read_bytes()  # the name of the program that wrote it
    file.write_bytes(file.read_bytes().replace(b"Lavf", "Löwe".encode("cp1252")))
    assert len(list(Video(file).frames())) == 15
