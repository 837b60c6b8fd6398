"""What a reader has in hand survives a redraw. The test draws in Python's place."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DOUBLE_TAP_MS, double_tap
from threefronts.widgets.kit.assets import script

MOUNT = """async (script) => {
    const { default: panel } = await import(`data:text/javascript,${encodeURIComponent(script)}`);
    const state = { html: "", remembers: [] };
    Object.assign(window, { sent: [], listeners: {} });
    window.answer = (html, refused) => {
        state.html = html;
        listeners["msg:custom"]({ do: "done", refused });
    };
    const on = (event, listener) => (listeners[event] = listener);
    const model = { get: (name) => state[name], on, send: ({ act }) => sent.push(act) };
    panel.render({ model, el: document.body.appendChild(document.createElement("div")) });
}"""
NEWS = '<div data-key="news">News</div>'
ROLL = """<form data-act='["roll"]'><input name="die"></form>"""
NAME = """<div><input value="{}" data-act='["rename"]'></div>"""


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        opened = context.new_page()
        opened.evaluate(MOUNT, script())
        yield opened


def draw(page, *parts, refused=False):
    page.evaluate("([html, refused]) => answer(html, refused)", [f"<div>{''.join(parts)}</div>", refused])


def button(name, more=""):
    return f"""<button data-act='["{name}"]' {more}>{name}</button>"""


def asked(page, *picture):
    """All that Python is asked after the greeting, if it answers everything with this picture."""
    while page.locator("[data-busy]").count():
        draw(page, *picture)
    return page.evaluate("sent.slice(1)")


def test_a_field_keeps_its_text_caret_and_composition_until_it_is_sent(page):
    draw(page, NAME.format("ab"))
    field = page.locator("input")
    field.press("End")
    field.press("ArrowLeft")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "さと", "selectionStart": 2, "selectionEnd": 2})
    draw(page, NEWS, NAME.format("other"))
    keyboard.send("Input.insertText", {"text": "佐藤"})
    draw(page, NAME.format("other"))
    page.keyboard.type("!")
    page.keyboard.press("Enter")
    assert page.evaluate("sent.at(-1)") == ["rename", "a佐藤!b"]
    draw(page, NAME.format("other"))
    expect(field).to_have_value("other")


def test_a_refused_choice_goes_back_and_a_forms_field_is_the_readers(page):
    controls = (
        """<select data-act='["pick"]'><option selected>a</option><option>b</option></select>"""
        """<input type="checkbox" data-act='["turn"]'><form><input name="roll"></form>"""
    )
    draw(page, controls)
    page.get_by_role("textbox").fill("12")
    page.get_by_role("combobox").select_option("b")
    draw(page, controls)
    page.get_by_role("checkbox").check()
    draw(page, NEWS, controls.replace('name="roll"', 'name="roll" inputmode="numeric"'))
    expect(page.get_by_role("combobox")).to_have_value("a")
    expect(page.get_by_role("checkbox")).not_to_be_checked()
    expect(page.get_by_role("textbox")).to_have_value("12")


def test_focus_scroll_and_an_open_fold_stay_when_something_keyed_comes_and_goes(page):
    rest = (
        '<div><details><summary>More</summary>{}</details></div><div style="height:50px;overflow:auto" '
        'role="log"><p style="height:500px"></div>'
    )
    draw(page, rest.format("one"))
    page.get_by_text("More").click()
    page.get_by_role("log").evaluate("log => (log.scrollTop = 200)")
    for before in (NEWS, ""):
        draw(page, before, rest.format("two"))
        expect(page.get_by_text("two")).to_be_visible()
        expect(page.get_by_text("More")).to_be_focused()
        assert page.get_by_role("log").evaluate("log => log.scrollTop") == 200


def test_a_keyed_element_is_the_same_one_in_a_new_order_and_a_new_key_is_a_new_element(page):
    a, b, c = (f'<input data-key="{key}" name="roll">' for key in "abc")
    draw(page, a, b)
    page.locator("[data-key=b]").fill("12")
    draw(page, b, a)
    expect(page.locator("input").first).to_have_value("12")
    draw(page, c, a)
    expect(page.locator("input").first).to_have_value("")


def test_a_drag_goes_on_through_a_redraw(page):
    slider = """<div><input type="range" max="10" value="{}" data-act='["slide"]'></div>"""
    draw(page, slider.format(0))
    box = page.get_by_role("slider").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 5, middle)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, middle)
    draw(page, NEWS, slider.format(5))
    page.mouse.move(box["x"] + box["width"], middle)
    page.mouse.up()
    assert page.evaluate("sent.slice(-2)") == [["slide", 5], ["slide", 10]]


def test_printing_passes_over_another_hosts_styles(page):
    page.route("**/icons.css", lambda route: route.fulfill(body="i {}", content_type="text/css"))
    page.add_style_tag(url="http://localhost/icons.css")
    page.evaluate("""listeners["msg:custom"]({ do: "print", title: "Sheet", html: "<p>Aki", lang: "en" })""")
    expect(page.frame_locator(".tf-print-frame").get_by_text("Aki")).to_be_attached()


@pytest.mark.parametrize(
    ("gap", "taps", "effects"), [(0.06, 2, 1), (0.2, 2, 1), (0.27, 3, 3), (0.06, 3, 3), (0.16, 6, 6)]
)
def test_a_double_tap_counts_once_and_every_tap_of_a_run_counts(page, gap, taps, effects):
    draw(page, button("next"))
    double_tap(page.get_by_role("button"), gap, taps)
    assert asked(page, button("next")) == [["next"]] * effects


@pytest.mark.parametrize("spot", ["span", "input", "summary"])
@pytest.mark.parametrize("taps", [2, 3])
def test_two_or_three_quick_taps_leave_a_switch_or_a_fold_open(page, spot, taps):
    draw(page, '<label><input type="checkbox"><span>On</span></label><details><summary>More</details>')
    double_tap(page.locator(spot), 0.1, taps)
    expect(page.locator(":checked, [open]")).to_have_count(1)


@pytest.mark.parametrize(
    "beneath", [button("other"), '<a href="#away">away</a>', "<details><summary>More</details>"]
)
def test_the_second_tap_does_nothing_to_what_has_come_under_the_finger(page, beneath):
    draw(page, button("next"))
    page.evaluate("html => addEventListener('click', () => answer(html), { once: true })", beneath)
    double_tap(page.get_by_role("button"), 0.1)
    assert asked(page, beneath) == [["next"]]
    assert page.evaluate("[location.hash, document.querySelector('[open]')]") == ["", None]


def test_quick_taps_on_two_controls_and_a_repeated_key_all_count(page):
    both = button("first") + button("second")
    draw(page, both)
    for name in ("first", "second"):
        page.get_by_text(name).click()
    for _ in range(3):
        page.keyboard.down("Enter")
    assert asked(page, both) == [["first"], *[["second"]] * 4]


def test_a_waiting_press_is_dropped_when_its_button_comes_to_mean_something_else(page):
    draw(page, button("remove", 'data-about="Aki"'))
    for _ in range(2):
        page.get_by_role("button").press("Enter")
    assert asked(page, button("remove", 'data-about="Ren"')) == [["remove"]]


def test_what_is_typed_for_a_form_that_has_gone_is_named_and_presses_nothing(page):
    draw(page, ROLL)
    page.locator("input").press_sequentially("12\n10\n1")
    draw(page, button("attack"))
    page.wait_for_timeout(DOUBLE_TAP_MS)
    page.keyboard.type("4\n")
    assert asked(page, button("attack")) == [
        ["roll", {"die": "12"}],
        ["set_aside", ["10"]],
        ["set_aside", ["14"]],
    ]


def test_typing_on_blind_after_a_refusal_cannot_answer_the_refused_question(page):
    draw(page, ROLL)
    page.locator("input").press_sequentially("99\n10\n")
    draw(page, ROLL, refused=True)
    page.keyboard.type("14\n")
    assert asked(page, ROLL) == [["roll", {"die": "99"}], ["set_aside", ["10"]], ["roll", {"die": "9914"}]]


def test_text_in_hand_follows_its_field_into_another_element(page):
    other = """<div><input value="Ren" data-act='["other"]'></div>"""
    draw(page, NAME.format(""))
    page.locator("input").press_sequentially("Aki")
    draw(page, other, NAME.format(""))
    expect(page.locator("input").first).to_have_value("Ren")
    page.locator("input").last.blur()
    assert asked(page, other) == [["rename", "Aki"]]
