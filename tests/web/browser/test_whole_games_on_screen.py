"""Whole games as pixels, through the real pipeline, to a real browser."""

import math

import pytest
from playwright.sync_api import expect
from screens import points, press, scores, spoken, until

from calibration.measuring.film_file import write_video
from companion.games import BOXED, load
from companion.sources.demo import Demo
from companion.sources.source import FRAME_GAP
from companion.sources.video import Video
from companion.staging.film.frames import frames
from tests.english import english
from tests.sources.playback import play_between

NOT_YET = -1.0  # a video held here shows nothing
SETTLED = 0.75  # seconds of film after a hand has left, by when its move has been announced


def test_the_demo_changes_the_state_and_scores_of_each_game(home):
    page = home.laptop()
    press(page, "Watch the demo")
    for game in BOXED:
        if game != BOXED[0]:
            press(page, "More demos")
            press(page, load(game).rules.TITLE)
        expect(page.locator(f".table.{game}")).to_be_visible()
        source = home.table.follower.source
        play_between(source, hold=0.0)
        first_scores, first_drawing = scores(page).all_text_contents(), page.locator(".drawing").inner_html()
        source.speed = math.inf
        play_between(source)
        expect(scores(page)).not_to_have_text(first_scores)
        assert page.locator(".drawing").inner_html() != first_drawing
        expect(page.locator(".player.won")).to_have_count(1)
        expect(page.locator(".call")).to_have_count(0)
        until(page, "document.querySelector('canvas').dataset.frame && document.querySelector('.read > *')")
    press(page, "Leave the demo")
    expect(page.locator("h1")).to_have_text("What shall we play?")
    assert english(home.table.store.history()) == []


@pytest.mark.parametrize("game", BOXED)
def test_a_video_is_followed_to_its_winner_with_a_correction_and_a_restart(home, tmp_path, game):
    film, file = Demo(game).film, tmp_path / "game.mp4"
    write_video(file, (picture for _, picture in frames(film)), film.stage.camera.size, film.stage.rate)
    halfway = film.events[len(film.events) // 2]["left"] + SETTLED

    def video(start=0.0, hold=math.inf):
        source = Video(file, speed=math.inf)
        play_between(source, start, hold)
        return source

    home.launch(lambda: video(hold=NOT_YET))
    page = home.laptop(f"new/{game}")
    page.get_by_role("radio", name=str(film.players), exact=True).check()
    press(page, "Start")
    expect(page.locator(".table")).to_be_visible()
    for event in film.opening:
        home.session.play(event)
    source = home.table.follower.source
    play_between(source, hold=halfway)
    while source.newest is None or source.newest.time < halfway - 2 * FRAME_GAP:
        assert source.fault is None
        page.wait_for_timeout(50)
    for player in range(1, film.players) if game == "fairy" else ():
        expect(page.locator(".table")).to_contain_text(f"Whose is the marked plant? ({player} of")
        press(page, f"Player {player}")
    if game == "fairy":  # the film joins a game part way
        page.locator(".call", has_text="Which day is it?").get_by_role("button").first.click()
    press(page, "Pause")
    expect(page.locator(".activity")).to_have_text("Paused")

    # The correction takes a point from a loser where the most wins, and gives one where the fewest does.
    truth = film.ending["scores"]
    lowest_wins = english(home.session.view())["lowest_wins"]
    best, worst = (min, max) if lowest_wins else (max, min)
    loser, change = truth.index(worst(truth)), 1 if lowest_wins else -1
    corrected = home.session.rules.scores(home.session.state)
    corrected[loser] += change
    page.locator(".player").nth(loser).click()
    press(page, f"Score: one {'more' if lowest_wins else 'less'}")
    expect(scores(page)).to_have_text(points(*corrected))
    press(page, "Close")

    moves = [move.json for move in home.session.moves]
    home.launch(lambda: video(start=halfway, hold=NOT_YET))
    assert [move.json for move in home.session.moves] == moves
    expect(page.locator(".activity")).to_have_text("Watching")
    expect(scores(page)).to_have_text(points(*corrected))

    source = home.table.follower.source
    play_between(source, start=halfway)
    while source.fault is None:
        page.wait_for_timeout(50)
    assert source.fault.code == "ended"
    final = [score + change * (player == loser) for player, score in enumerate(truth)]
    expect(scores(page)).to_have_text(points(*final), timeout=10_000)
    winners = [f"Player {player + 1}" for player, score in enumerate(final) if score == best(final)]
    expect(page.locator(".player.won .name")).to_have_text(winners)
    spoken(page, f"{winners[-1]} {'wins' if len(winners) == 1 else 'share the win'}")

    press(page, "Moves")
    if game == "matchstix":  # its last entry only says that no more cards came
        press(page, "Earlier move")
    until(page, "document.querySelector('.kept-picture')?.naturalWidth > 0")
