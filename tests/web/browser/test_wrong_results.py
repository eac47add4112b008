"""Off the straight path, the score and the winner are still right."""

import re

from playwright.sync_api import expect
from screens import START, assert_accessible, dialog, points, press, scores, spoken, visit

from companion.games import load

LINE = [[[x, 0], [x + 1, 0]] for x in range(5)]
SHORTEN, LENGTHEN = {"event": "action", "lift": LINE[4]}, {"event": "action", "lay": [[0, 0], [0, 1]]}
THREE = ["Ada", "Ben", "Cleo"]


def grow(plant, row, kind="stem", buds="NS", col=0):
    return {"event": "grow", "plant": plant, "col": col, "row": row, "kind": kind, "buds": buds}


def draw_line(page, length):
    press(page, "Draw a card's shape")
    for column in range(2, length + 1):
        press(dialog(page), f"Add a stick that runs right from row 1, joint {column}")
    press(page, "Add this card")


def test_the_last_claims_come_before_the_result_on_every_screen(home):
    home.start("matchstix", {"event": "score", "player": 0, "score": 1}, {"event": "pile", "count": 0}, LENGTHEN)
    laptop, phone = home.laptop(), home.phone()
    press(phone, "Ben")
    home.session.play(SHORTEN)
    spoken(laptop, "Does any card match?")
    for page in (laptop, phone):
        expect(page.locator("h1")).to_contain_text("Does any card match?")
        expect(page.locator(".player.won")).to_have_count(0)
    assert_accessible(laptop)
    press(phone, "Score Ben's card")
    press(phone, "3 points")
    press(laptop, "No more cards: show the result")
    expect(phone.locator("h1")).to_have_text("Ben wins with 3 points!")
    assert not any("Ada wins" in text for text in laptop.evaluate("asked.spoken"))

    press(laptop, "Fix")
    laptop.get_by_text("Change a scored card's points").click()
    laptop.get_by_role("button", name="Ben: 3 points").click()
    press(dialog(laptop), "0")
    press(laptop, "Finish fixing")
    expect(laptop.locator("h1")).to_have_text("Ada wins with 1 point!")
    home.start("matchstix")
    assert list(home.session.state.known.values()) == [0]


def test_a_card_that_is_checked_is_scored_by_its_own_button_once_and_only_if_it_matches(home):
    home.start("matchstix")
    page = home.laptop()
    draw_line(page, 4)
    draw_line(page, 3)
    expect(page.locator(".cards > li")).to_have_text([re.compile("No match")] * 2)
    expect(page.get_by_role("button", name="Score it")).to_have_count(0)
    page.locator(".cards .pick").first.click()
    expect(page.locator(".board .mark, .board .arrow")).to_have_count(2)

    home.session.play(SHORTEN)
    page.get_by_role("button", name="Score it for Ben").dblclick()
    press(page, "2 points")
    expect(scores(page)).to_have_text(points(0, 2))
    home.session.play(LENGTHEN)
    expect(page.locator("h1")).to_contain_text("Ben's turn")
    page.reload()
    expect(page.locator(".cards > li")).to_have_count(1)
    expect(page.get_by_role("button", name="Score Ada's card")).to_be_visible()  # another card may match


def test_solo_matchstix_deals_open_cards_names_the_free_actions_and_scores_the_last_card(home):
    home.start("matchstix", {"event": "pile", "count": 1}, players=["Ada"], free_actions="add+pivot")
    page = home.laptop()
    expect(page.locator(".panel")).to_contain_text("Free: add and pivot. These cost a card: remove and move.")
    expect(page.locator(".left")).to_have_text("Cards left to draw 1")
    press(page, "Deal on the screen")
    expect(page.locator(".cards > li")).to_have_count(4)
    assert_accessible(page)
    home.session.play({"event": "cards", "cards": [{"sticks": LINE[:3]}]}, {"event": "action", "lift": LINE[3]})
    press(page, "Score it")
    press(page, "No more cards: show the result")
    expect(page.locator("h1")).to_contain_text("result of 0. Our name for that rank")


def test_a_set_in_one_tap_minds_the_table_a_lock_and_the_hand(home):
    home.start("refused", {"event": "lay", "card": "fox:1/3"}, {"event": "end_turn"})
    home.session.play({"event": "refuse", "owner": 0, "picture": "fox"}, {"event": "end_turn"})
    page = home.laptop()
    offered = page.locator(".set-buttons button")
    expect(offered).to_have_text(["Set of 2", "Set of 4", *(f"Set of {n}, from the hand" for n in (2, 3, 4))])
    press(page, "Set of 3, from the hand")
    expect(offered).to_have_text(["Set of 2", "Set of 4"])
    press(page, "End Ada's turn")
    press(page, "End Ben's turn")
    press(page, "Set of 3: the fox")
    expect(scores(page)).to_have_text(points(9, 0))
    assert not any(home.session.state.areas)


def test_a_caterpillar_by_tap_has_one_bud(home):
    home.start("fairy", {"event": "day", "number": 5}, grow(1, -1), players=THREE)
    page = home.laptop()
    page.get_by_role("application", name="Ben's plant").get_by_role("button", name="Open bud").click()
    dialog(page).get_by_role("radio", name="Caterpillar").check()
    press(page, "Grow it")
    expect(page.get_by_role("button", name="Caterpillar, row")).to_be_visible()
    assert home.session.moves[-1].json["buds"] == "S"


def test_how_to_play_fairy_has_the_golden_tiles_and_the_pests_right():
    text = " ".join(map(str, load("fairy").views.HOW_TO_PLAY))
    for fact in ("leaf, and any tile next to it, takes a 6", "it joins your own plant", "eats its tile"):
        assert fact in text


def test_two_quick_dice_both_count_and_the_throw_is_changed_as_a_whole(home):
    thorns = [grow(plant, -row, "thorn") for plant in range(3) for row in (1, 2)]
    target = {"event": "target", "plant": 1, "col": 0, "row": -2}
    home.start("fairy", *thorns, {"event": "night"}, {"event": "youngest", "player": 0}, target, players=THREE)
    page = home.laptop()
    with home.session.lock:  # the first is still being saved
        page.get_by_role("button", name="I rolled a 2").dblclick()
        press(page, "I rolled a 3")
    expect(page.locator("h1")).to_contain_text("Ben attacks")
    assert [move.json["dice"] for move in home.session.moves[-3:]] == [[2], [2], [3]]

    home.session.play(target | {"plant": 0})
    home.session.play({"event": "roll", "dice": [1, 5, 2]})
    home.session.play({"event": "prune"})
    press(page, "Fix")
    press(page, "Show all moves")
    press(page, "Earlier move")
    press(page, "It was another move")
    press(page.get_by_role("group", name="Die 2"), "3")
    press(page, "That was the throw")
    expect(dialog(page)).to_contain_text("No longer counts")
    assert_accessible(page)
    press(page, "Change it")
    expect(page.locator(".said")).to_contain_text("Rolled 1, 2 and 3. Not enough.")
    assert home.session.state.plants[0].thorns == 3


def test_a_score_set_by_hand_is_offered_for_dropping_when_the_missed_move_is_entered(home):
    home.start("refused")
    page = home.laptop()
    press(page, "Fix")
    page.locator(".player").first.click()
    with home.session.lock:
        for _ in range(3):
            press(page, "Score: one more")
    expect(scores(page)).to_have_text(points(3, 0))
    press(page, "Close")
    press(page, "Finish fixing")
    press(page, "Set of 3")
    expect(scores(page)).to_have_text(points(6, 0))
    press(page, "Yes, drop it")
    expect(scores(page)).to_have_text(points(3, 0))


def test_a_finished_game_is_put_right_while_another_is_on_the_table(home):
    home.start("fairy", grow(1, -1, "flower"), {"event": "finish"}, players=THREE)
    home.start("fyra", START)
    page, other = home.laptop("review/1"), home.laptop("history")
    expect(other.locator(".history")).to_contain_text("Ada: 0 · Ben: 1")
    press(page, "Fix")
    press(page, "Earlier move")
    press(page, "It was another move")
    page.get_by_role("application", name="Cleo's plant").get_by_role("button", name="Open bud").click()
    dialog(page).get_by_role("radio", name="Flower", exact=True).check()
    press(page, "Grow it")
    expect(dialog(page)).to_contain_text("Cleo wins")
    press(page, "Change it")
    expect(other.locator(".history")).to_contain_text("Cleo wins")
    press(page, "Undo")
    expect(dialog(page)).to_contain_text("Ben wins")
    press(page, "Change it")
    expect(other.locator(".history")).to_contain_text("Ben wins")
    assert (home.session.game.name, home.session.version) == ("fyra", 1)


def test_fix_ends_with_its_game_and_a_card_that_is_added_in_it_is_no_move(home):
    home.start("matchstix")
    page = home.laptop()
    press(page, "Fix")
    home.start("refused")
    press(page, "Fix")
    press(page, "A card of Ben's is missing")
    press(page, "A picture that isn't here")
    page.get_by_label("What is the picture of?").fill("Old boot")
    press(page, "Use this card")
    expect(page.locator(".area").last).to_contain_text("Old boot")
    page.reload()
    expect(page.locator("h1")).to_contain_text("Ada's turn")
    assert home.session.moves[-1].json == {"event": "card", "card": "old_boot:1/3", "player": 1}


def test_fix_takes_back_the_move_that_was_chosen_though_the_game_moves_on(home):
    home.start("refused", {"event": "lay", "card": "fox:1/3"})
    page = home.laptop()
    press(page, "Fix")
    page.locator(".panel .move-list button").first.click()
    press(page, "It didn't happen")
    expect(dialog(page)).to_be_visible()
    home.session.play({"event": "lay", "card": "owl:1/2"}, source="camera")
    press(page, "Change it")
    expect(dialog(page)).to_contain_text("The game moved on")
    press(page, "Leave it as it is")
    expect(page.locator(".scrubber")).to_contain_text("Move 1 of 2")
    press(page, "It didn't happen")
    press(page, "Change it")
    expect(page.locator(".scrubber")).to_contain_text("Move 1 of 1")
    assert [move.json["card"] for move in home.session.moves] == ["owl:1/2"]


def test_fairy_never_shows_two_days_at_once(home):
    home.play_until("fairy", lambda view: view["round"] == 2)
    page = home.laptop()
    home.session.play({"event": "day", "number": 3})
    expect(page.locator(".panel h2").first).to_contain_text("Day 3")
    assert set(re.findall(r"[Dd]ay (\d)", page.locator(".table").inner_text())) == {"3"}


def test_reduce_takes_the_last_two_cards_that_were_tapped(home):
    lays = [{"event": "lay", "card": f"train:{part}/4"} for part in (1, 2, 3)]
    home.start("refused", *lays, {"event": "end_turn"})
    page = home.laptop()
    press(page, "Reduce")
    for part in (1, 2, 3):
        press(page, f"train, part {part} of 4")
    press(page, "Discard 2 cards")
    expect(page.locator(".last")).to_contain_text("loses part 2 of the train and part 3")


def test_a_solo_game_is_no_loss(home):
    home.start("fyra", START, {"event": "finish"}, players=["Ada"])
    page = home.laptop()
    visit(page, "history", "Past games")
    expect(page.locator(".history")).to_contain_text("1 solo game")
    expect(page.locator(".history")).not_to_contain_text("Won 0")
