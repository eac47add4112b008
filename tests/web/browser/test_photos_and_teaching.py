"""Looking at a table from photos, the set-up check, and teaching."""

import cv2
import numpy as np
from playwright.sync_api import expect
from screens import SAMPLES, answer_for, assert_accessible, choose, dialog, press, send_photo, until, upload, visit

from calibration.measuring import examples
from companion.sources.camera import Camera, CameraInfo
from companion.sources.messages import Named
from companion.sources.pushed import Pushed
from companion.vision.pictures import load_picture
from companion.vision.teaching.pack import load_pack


def looking_at(home, game):
    home.table.look(game)
    page = home.laptop("play")
    expect(page.locator("h1")).to_have_text("Show me the table")
    return page


def test_no_camera_a_bad_file_and_an_empty_table_each_get_a_clear_message(home):
    home.launch(lambda: Camera(cameras=list))
    page = looking_at(home, "fyra")
    visit(page, "setup/fyra", "Set up")
    expect(page.locator(".no-picture")).to_contain_text("No camera was found")
    visit(page, "play", "Show me the table")
    assert_accessible(page)

    send_photo(page, {"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"shopping list"})
    expect(page.get_by_role("alert")).to_contain_text("not a picture")
    send_photo(page, upload(np.full((720, 1280, 3), (90, 130, 170), np.uint8)))
    expect(page.locator("h1")).to_have_text("No pieces in view")
    expect(page.get_by_role("region", name="Messages")).to_contain_text("Fyra tiles")
    send_photo(page, upload(load_picture(SAMPLES / "fyra-1.jpg") // 8))
    expect(page.get_by_role("region", name="Messages")).to_contain_text("too dark")


def test_fyra_counts_with_the_drawing_the_same_way_up_as_the_picture(home):
    home.start("fyra")
    page, picture = home.laptop(), load_picture(SAMPLES / "fyra-1.jpg")
    answer = answer_for("fyra-1.jpg")
    send_photo(page, upload(picture))
    expect(page.locator(".counts strong")).to_have_text([str(number) for number in answer["counts"].values()])
    expect(page.locator(".read polygon")).to_have_count(len(answer["cells"]))

    def red_lies_towards():
        """From the middle of the pile to the middle of its red cells: in the picture, and in the drawing."""
        cells = [piece for piece in home.table.follower.reading.pieces if piece.grid == 0]
        seen = np.mean([c.centre for c in cells if c.label == "red"], 0) - np.mean([c.centre for c in cells], 0)
        middles = "(all) => all.map((e) => e.getBoundingClientRect()).map((box) => [box.x, box.y])"
        red, every = (page.locator(f".spot image{which}").evaluate_all(middles) for which in ("[href$=red]", ""))
        return complex(*seen), complex(*(np.mean(red, 0) - np.mean(every, 0)))

    upright = page.locator(".board > g").get_attribute("transform")
    send_photo(page, upload(cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)))
    expect(page.locator(".board > g")).not_to_have_attribute("transform", upright)
    seen, drawn = red_lies_towards()
    assert abs(np.angle(seen / drawn, deg=True)) < 60  # the drawing turns by quarters

    choose(page, hints=True)
    press(page, "Enter a tile")
    press(page, "Add this tile")
    press(page, "Hint")
    press(page, "Show how")
    expect(page.locator(".overlay .mark.lay")).to_have_count(4)
    assert_accessible(page)


def test_which_matchstix_cards_on_the_table_match(home):
    page, cards = looking_at(home, "matchstix"), answer_for("matchstix-1.jpg")["cards"]
    send_photo(page, SAMPLES / "matchstix-1.jpg")
    expect(page.locator(".cards > li")).to_have_count(len(cards))
    expect(page.locator(".cards > .matching")).to_have_count(sum(card["matches"] for card in cards))
    page.locator(".cards > li:not(.matching) .pick").first.click()
    expect(page.locator(".overlay .mark").first).to_be_attached()


def test_cameras_are_listed_by_name_switched_and_unmirrored(home, monkeypatch):
    class Webcam(Pushed):
        kind = "camera"

        def __init__(self, wanted):
            super().__init__(clock=lambda: 0.0)
            self.name = Named(wanted)
            picture = np.full((360, 640, 3), 60, np.uint8)
            picture[:, :320] = 220
            self.push(picture)

        id = property(lambda self: str(self.name))

    listed = [CameraInfo("lid", "Built-in camera", 0), CameraInfo("usb", "Desk camera", 1)]
    for module in ("play.camera.choice", "web.routes.camera"):
        monkeypatch.setattr(f"companion.{module}.list_cameras", lambda: listed)
    monkeypatch.setattr("companion.play.camera.choice.Camera", Webcam)
    left_is_light = "document.querySelector('canvas').getContext('2d').getImageData(9, 9, 1, 1).data[0] > 128"

    page = home.laptop("setup/fyra")
    page.get_by_role("radio", name="Desk camera").click()
    until(page, left_is_light)
    page.get_by_role("switch", name="Flip the picture").click()
    until(page, f"!({left_is_light})")
    home.launch(None)
    assert (home.table.follower.source.id, home.table.follower.mirrored) == ("usb", True)


def test_teaching_from_one_picture_then_saving_and_opening_the_pack(home):
    labels = (SAMPLES / "fairy-lesson.txt").read_text(encoding="utf-8").split()
    page = home.laptop("setup/fairy/pieces")
    send_photo(page, SAMPLES / "fairy-lesson.jpg")
    expect(page.locator(".faces li")).to_have_count(len(labels))
    expect(page.get_by_role("button", name="A bud at the top")).to_have_attribute("aria-pressed", "true")
    assert_accessible(page)
    for label in labels[:4]:
        page.get_by_role("radio", name=label.partition(":")[0].capitalize(), exact=True).click()
    page.locator(".faces button").nth(1).click()
    press(page, "A bud on the left")
    press(page, "Teach 4 pieces")
    expect(page.locator(".known img")).to_have_count(4)
    taught = [sample.label for sample in load_pack(home.data / "packs" / "fairy").samples]
    assert taught == ["base:N", "stem:NSW", "stem:NE", "stem:NES"]

    with page.expect_download() as saving:
        press(page, "Save them to a file")
    press(page, "Forget them")
    press(dialog(page), "Forget them")
    expect(page.locator("main")).to_contain_text("Nothing taught yet")
    send_photo(page, saving.value.path(), "Open a saved file")
    expect(page.locator(".known img")).to_have_count(4)

    visit(page, "setup/refused/pieces", "Re-Fused")
    send_photo(page, saving.value.path(), "Open a saved file")
    expect(page.get_by_role("alert")).to_contain_text("holds pieces of fairy")


def test_a_card_never_seen_before_is_asked_about_once_and_learnt(home):
    house = examples.house_faces("refused")

    def faces(name):
        if name != "yeti:1/2":
            return house(name)
        face = house("owl:1/2").copy()
        face[12:-12, 12:-12, :3] = (200, 160, 60)
        cv2.circle(face, (100, 150), 60, (255, 255, 255, 255), -1)
        cv2.rectangle(face, (30, 215), (110, 250), (30, 30, 160, 255), -1)
        return face

    table = examples.refused(["whale:1/3", "whale:2/3", "fox:1/3", "yeti:1/2"], faces)
    photo = upload(examples.photograph(table, 1, (1280, 720), 10))
    page = looking_at(home, "refused")
    send_photo(page, photo)
    expect(page.locator(".overlay .doubt")).to_have_count(1)
    press(page, "Teach me")
    page.get_by_label("What is the picture of?").fill("Yeti")
    page.get_by_role("group", name="How many dots?").get_by_role("radio", name="2").check()
    assert_accessible(page)
    press(page, "Teach 1 piece")
    expect(page.locator(".table")).to_be_visible()
    expect(page.locator(".call")).to_have_count(0)
    expect(page.get_by_role("img", name="yeti, part 1 of 2", exact=True)).to_be_visible()
    expect(page.get_by_role("img", name="whale, part 1 of 3", exact=True)).to_be_visible()
