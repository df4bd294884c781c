"""The page of `damier analyse` in Chromium. Run it through page.sh."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

NAME = "</script><script>alert(1)</script>"
COMMENT = "<img src=x onerror=alert(2)> & <!-- so"
GAMES = f"""[White "{NAME}"] [Black "Bea"] [Result "0-2"] [GameType "20"]
1. 32-28 18-23 (1... 19-23 {{{COMMENT}}} 2. 28x19) 2. 37-32 23-29 3. 34x23 17-22 4. 28x17 19x26 *

[White "Bea"] [Black "Cas"] [Result "1/2-1/2"] [GameType "25"]
1. c3-d4 b6-a5 *
"""
TIMEOUT_MS = int(os.environ.get("WEB_TIMEOUT_MS", "60000"))
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def piece(page, square):
    return page.locator(f'.game:visible .piece[data-at="{square}"]')


def is_at(page, move):
    expect(page.locator(".game:visible .move.current")).to_have_text(move)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def the_index_adds_up_each_player(page):
    expect(page.locator("#index tr", has_text="+1 =1 −0")).to_contain_text("Bea")
    blunders = page.locator("#index tr", has_text="+0 =0 −1").locator("td").nth(6)
    expect(blunders).to_have_text("1")
    page.get_by_role("link", name="2. Bea - Cas").click()
    press(page, "End")
    expect(piece(page, "a5")).to_have_attribute("data-piece", "b")
    page.get_by_role("link", name="Previous").click()


def names_and_comments_are_text(page):
    expect(page.locator(".game:visible h1")).to_have_text(f"{NAME} - Bea")
    expect(page.locator(".game:visible .comment").first).to_have_text(COMMENT)
    expect(page.locator("img")).to_have_count(0)


def keys_replay_every_line(page):
    press(page, "ArrowRight", "ArrowRight")
    expect(piece(page, 18)).to_have_count(0)
    press(page, "ArrowDown", "ArrowRight")
    is_at(page, "2. 28x19")
    expect(piece(page, 19)).to_have_attribute("data-piece", "w")
    press(page, "Home", "m")
    is_at(page, "2. 37-32??")
    expect(page.locator(".game:visible .status")).to_contain_text("→ Black +")
    # The defence may put in an exchange first, so the length of the shot is not fixed.
    shot = page.locator(".variation", has_text="19x26").locator(".move").all_inner_texts()
    press(page, "p", *["ArrowRight"] * shot.index("19x26"))
    expect(page.locator(".variation .move.current")).to_have_text("19x26")
    expect(piece(page, 26)).to_have_attribute("data-piece", "b")


def clicks_go_to_a_move(page):
    page.get_by_role("button", name="1. 32-28").click()
    expect(page.locator(".game:visible .piece")).to_have_count(40)
    page.locator(".game:visible circle.Blunder").click()
    is_at(page, "2. 37-32??")


def lines_are_named_and_lead_back(page):
    expect(page.locator(".game:visible .label").first).to_contain_text("Better (")
    page.get_by_role("button", name="Better move").click()
    expect(page.locator(".game:visible .status")).to_contain_text("Better: 2. ")
    page.get_by_role("button", name="Back to the game").click()
    is_at(page, "2. 37-32??")


def the_arrows_stand_before_the_mistake(page):
    expect(page.locator(".game:visible .arrow")).to_have_count(0)
    press(page, "ArrowLeft")
    expect(page.locator(".game:visible .arrow")).to_have_count(2)


def a_reload_keeps_the_move_and_the_flip(page):
    def is_flipped():
        return piece(page, 46).bounding_box()["y"] < piece(page, 1).bounding_box()["y"]

    assert not is_flipped()
    page.get_by_role("button", name="Flip").click()
    page.reload()
    is_at(page, "18-23")
    assert is_flipped()


def the_moves_stay_under_the_pointer_and_all_print(page):
    page.set_viewport_size({"width": 340, "height": 700})
    moves = page.locator(".game:visible .moves")
    hidden = "list => list.scrollHeight - list.clientHeight"
    assert moves.evaluate(hidden) > 0
    move = moves.get_by_role("button", name="2. 37-32??").first
    move.hover()
    before = move.bounding_box()
    move.click()
    assert move.bounding_box() == before
    page.emulate_media(media="print")
    assert moves.evaluate(hidden) == 0
    page.emulate_media(media="screen")


def it_fits_a_phone(page):
    page.set_viewport_size({"width": 340, "height": 700})
    overflow = "document.documentElement.scrollWidth - innerWidth"
    page.get_by_role("button", name="End").click()
    is_at(page, "19x26")
    assert page.evaluate(overflow) <= 0
    assert page.locator(".game:visible .diagram").bounding_box()["width"] > 300
    page.set_viewport_size({"width": 700, "height": 340})
    assert page.locator(".game:visible .diagram").bounding_box()["width"] > 300
    page.set_viewport_size({"width": 340, "height": 200})
    page.get_by_role("link", name="All games").click()
    expect(page.locator("#index")).to_be_visible()
    assert page.evaluate(overflow) <= 0


def the_index_keeps_its_place(page):
    link = page.get_by_role("link", name="2. Bea - Cas")
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    page.get_by_role("link", name="All games").click()
    expect(link).to_be_visible()
    assert page.evaluate("scrollY") == place > 0


def main(binary, folder):
    (folder / "games.pdn").write_text(GAMES)
    command = [binary, "analyse", "games.pdn", "--depth", "6", "--html", "games.html"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    address, surprises = (folder / "games.html").as_uri(), []

    def is_own(url):
        return url.partition("#")[0] == address

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=os.environ["CHROMIUM"], args=OFFLINE)
        page = browser.new_page(offline=True)
        page.set_default_timeout(TIMEOUT_MS)
        expect.set_options(timeout=TIMEOUT_MS)
        page.on("pageerror", lambda error: surprises.append(error))
        page.on("console", lambda message: surprises.append(message.text))
        page.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: is_own(request.url) or surprises.append(request.url))
        page.goto(address)
        for check in (
            the_index_adds_up_each_player,
            names_and_comments_are_text,
            keys_replay_every_line,
            clicks_go_to_a_move,
            lines_are_named_and_lead_back,
            the_arrows_stand_before_the_mistake,
            a_reload_keeps_the_move_and_the_flip,
            the_moves_stay_under_the_pointer_and_all_print,
            it_fits_a_phone,
            the_index_keeps_its_place,
        ):
            check(page)
            assert not surprises, surprises
            print(f"Chromium: {check.__name__.replace('_', ' ')}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(scratch))
