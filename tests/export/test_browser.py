"""The HTML player and the animated images, in real Chromium."""

import io
from dataclasses import replace

import pytest
from clips import AWKWARD, AWKWARD_SHOWN, make_clip, make_frames, picture, psnr
from PIL import Image
from playwright.sync_api import expect
from programs import chromium

from perceptron_anim.export.saving import save
from perceptron_anim.export.snippet import snippet


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    page = browser.new_page(offline=True, viewport={"width": 800, "height": 600})
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url.startswith("http") and trouble.append(request))
    yield page
    page.close()
    assert not trouble


@pytest.fixture
def player(page, tmp_path):
    def open_player(fragment="#paused", **overrides):
        page.goto(save(make_clip(**overrides), tmp_path / "a.html").path.as_uri() + fragment)
        return page

    return open_player


def rests_at(page, frame):
    expect(page.locator("#picture svg")).to_have_attribute("data-frame", str(frame))
    expect(page.locator("#play")).to_have_attribute("aria-label", "Play")


def rgb(data):
    return Image.open(io.BytesIO(data)).convert("RGB")


def test_any_seek_shows_the_frame_that_python_drew(player):
    page = player(frames=make_frames(stops=20))
    page.set_viewport_size({"width": 160, "height": 154})
    for frame in (57, 23, 24, 25, 1, 40, 39, 0):
        page.evaluate(f"scrubber.value = {frame}; scrubber.dispatchEvent(new Event('input'))")
        rests_at(page, frame)
        assert psnr(rgb(page.locator("#picture svg").screenshot()), picture(frame)) > 33
        expect(page.locator("#story")).to_have_text(f"Frame {frame}. The line turned.")


def test_buttons_arrows_and_clickers_step_between_stops(player):
    page = player()
    keys = ["ArrowRight", "PageDown", "PageUp", "End", "PageDown", "ArrowLeft", "Home", "PageUp"]
    for key, frame in zip(keys, (3, 6, 3, 9, 9, 6, 0, 0)):
        page.keyboard.press(key)
        rests_at(page, frame)
    for label, frame in ("Next update", 3), ("Next update", 6), ("Previous update", 3):
        page.get_by_role("button", name=label).click()
        rests_at(page, frame)
    expect(page.locator("#story")).to_have_text("Frame 3. The line turned.")
    expect(page.get_by_label("Position")).to_have_attribute("aria-valuetext", "update 1 of 3")


def test_a_step_says_what_it_skips(player):
    steps = {0: 0, 3: 1, 6: 3, 9: 8}
    page = player(frames=[frame._replace(step=steps.get(frame.key, 0)) for frame in make_frames()])
    for key, frame, words in [
        ("PageDown", 3, ""),
        ("PageDown", 6, "Skipped update 2"),
        ("PageDown", 9, "Skipped updates 4 to 7"),
        ("PageUp", 6, "Skipped updates 4 to 7"),
        ("Home", 0, ""),
    ]:
        page.keyboard.press(key)
        rests_at(page, frame)
        expect(page.get_by_role("status", include_hidden=True)).to_have_text(words)


def test_shift_leaps_a_tenth(player):
    page = player(frames=make_frames(stops=40))
    for key, frame in ("Right", 12), ("Right", 24), ("Left", 12), ("Left", 0), ("Left", 0):
        page.keyboard.press(f"Shift+Arrow{key}")
        rests_at(page, frame)


def test_space_plays_after_a_click_but_presses_a_button_that_was_tabbed_to(player):
    page = player(fps=0.1)
    page.keyboard.press("End")
    page.get_by_role("button", name="Previous update").click()
    for label in ("Pause", "Play"):
        page.keyboard.press("Space")
        expect(page.locator("#play")).to_have_attribute("aria-label", label)
    for key in ("Tab", "Shift+Tab", "Space"):
        page.keyboard.press(key)
    rests_at(page, 3)


def test_a_file_can_open_paused(player):
    rests_at(player("", paused=True, fps=0.1), 0)


def test_a_phone_has_room_for_the_stories_of_two_runs(player):
    page = player(narrate=lambda key: "\n\n".join(["A line\n" * 7 + "The end"] * 2))
    page.set_viewport_size({"width": 390, "height": 664})
    needed, given = page.evaluate("[story.scrollHeight, story.clientHeight]")
    assert 300 < needed <= given


def test_quick_presses_each_count(player):
    page = player(fps=0.1)
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    rests_at(page, 6)


@pytest.mark.parametrize("loop", [True, False])
def test_it_keeps_time_at_any_speed(page, player, loop):
    page.clock.install(time=0)
    player(loop=loop, fps=2)  # frames start at 0, 1.5, 2, 2.5, 4, ... 7.5, and end at 17.5 s
    page.clock.pause_at(60)
    position = page.get_by_label("Position")
    page.keyboard.press("Space")
    page.clock.run_for(1750)
    expect(position).to_have_value("1")
    page.keyboard.press("Space")
    page.clock.run_for(1000)
    rests_at(page, 1)
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(3750)
    expect(position).to_have_value("9")
    page.clock.run_for(400)
    expect(position).to_have_value("0" if loop else "9")
    expect(page.locator("#play")).to_have_attribute("aria-label", "Pause" if loop else "Play")


def test_it_starts_by_itself_unless_motion_is_reduced(page, player):
    player("", fps=0.1)
    expect(page.locator("#play")).to_have_attribute("aria-label", "Pause")
    page.emulate_media(reduced_motion="reduce")
    page.reload()
    rests_at(page, 0)
    page.keyboard.press("ArrowRight")
    rests_at(page, 3)  # at once, where the sweep would take 20 seconds


def test_words_stay_words(player):
    words = AWKWARD + " $frames $picture $title"
    page = player(title=words, description=words, narrate=lambda key: words)
    rests_at(page, 0)
    shown = AWKWARD_SHOWN + " $frames $picture $title"
    assert page.locator("#story").text_content() == shown
    assert page.title() == shown.replace("\n", " ")
    assert page.locator("#picture svg").get_attribute("aria-label") == page.title()


@pytest.mark.parametrize("size", [(160, 90), (90, 160)])
def test_it_fits_any_window_without_scrolling(player, size):
    page = player(size=size)
    for width, height in (320, 568), (390, 844), (844, 390), (1920, 1080):
        page.set_viewport_size({"width": width, "height": height})
        scroll = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        assert page.evaluate(scroll) == [width, height]
        box = page.locator("#picture svg").bounding_box()
        assert box["width"] / box["height"] == pytest.approx(size[0] / size[1], rel=0.01)
        bar, button = (page.locator(name).bounding_box() for name in ("#controls", "#fullscreen"))
        assert button["y"] + button["height"] <= bar["y"] + bar["height"]


@pytest.mark.parametrize("name", ["a.webp", "a.apng"])
def test_an_animated_image_plays_to_its_last_frame(page, tmp_path, name):
    save(make_clip(loop=False, fps=80), tmp_path / name)
    (tmp_path / "post.html").write_text(f'<img src="{name}">')
    page.goto((tmp_path / "post.html").as_uri())
    shots = (rgb(page.locator("img").screenshot()) for _ in range(50))
    assert any(psnr(shot, picture(9)) > 40 for shot in shots)


def post(page, folder, saved, before=""):
    """The snippet in a column of 680 px, or of 358 on a phone."""
    column = '<!doctype html><body style="max-width:680px;margin:0 auto;padding:0 16px">'
    (folder / "post.html").write_text(column + before + snippet(saved, "Two discs", "html"))
    page.goto((folder / "post.html").as_uri())


@pytest.mark.parametrize("suffix", [".gif", ".mp4", ".html"])
def test_a_snippet_picks_by_width_and_colour_scheme(page, here, suffix):
    sizes = {"dark": (160, 90), "phone": (90, 160), "phone-dark": (90, 160)}
    variants = {key: save(make_clip(size=sizes[key]), f"a-{key}{suffix}") for key in sizes}
    saved = replace(save(make_clip(), f"a{suffix}"), variants=variants)
    for width, scheme, name, height in [
        (1200, "light", "a", 90),
        (1200, "dark", "a-dark", 90),
        (390, "light", "a-phone", 160),
        (390, "dark", "a-phone-dark", 160),
    ]:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        post(page, here, saved)
        shown, url = page.locator("img, video, iframe"), (here / f"{name}{suffix}").as_uri()
        expect(shown).to_have_js_property("src" if suffix == ".html" else "currentSrc", url)
        measure = "videoHeight" if suffix == ".mp4" else "clientHeight"
        expect(shown).to_have_js_property(measure, height + 64 * (suffix == ".html"))


@pytest.mark.parametrize("size", [(960, 540), (540, 960)])
def test_the_players_snippet_leaves_no_blank_at_any_width(page, here, size):
    post(page, here, save(make_clip(size=size), "a.html"))
    for width in (1200, 390):
        page.set_viewport_size({"width": width, "height": 800})
        frame = page.locator("iframe").bounding_box()
        shown = page.frame_locator("iframe").locator("#picture").bounding_box()
        assert shown["width"] == pytest.approx(min(size[0], 680, width - 32), abs=1)
        assert shown["height"] + 64 == pytest.approx(frame["height"], abs=1)


def test_a_video_plays_only_while_it_is_seen_and_wanted(page, here):
    post(page, here, save(make_clip(), "a.mp4"), '<div style="height:3000px"></div>')
    video = page.locator("video")

    def paused_at(y):
        page.evaluate(f"scrollTo(0, {y})")
        for _ in range(3):  # observers are told after a frame
            page.evaluate("new Promise(requestAnimationFrame)")
        return video.evaluate("video => video.paused")

    assert [paused_at(y) for y in (0, 3000, 0, 3000)] == [True, False, True, False]
    video.evaluate("video => video.pause()")
    assert [paused_at(y) for y in (0, 3000)] == [True, True]
    page.emulate_media(reduced_motion="reduce")
    page.reload()
    assert [paused_at(y) for y in (0, 3000)] == [True, True]


def test_so_does_the_player(page, here):
    post(page, here, save(make_clip(), "a.html"), '<div style="height:3000px"></div>')
    position = page.frame_locator("iframe").get_by_label("Position")
    page.wait_for_timeout(300)  # three frames' worth
    assert position.input_value() == "0"
    page.evaluate("scrollTo(0, 3000)")
    expect(position).not_to_have_value("0")
