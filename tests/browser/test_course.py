from playwright.sync_api import expect

from tests.support.browser import settle, tap, wait_until_live
from threefronts.widgets.course.quiz import Quiz
from threefronts.widgets.guide import guide_for


def test_the_first_fight_and_an_exercise_count_toward_the_course(visit):
    page = visit("cards/first-fight", width=375)
    lessons = set()
    while not page.locator(".tf-fight-outcome").count():
        lessons.update(page.locator(".tf-fight-coach .tf-fight-lesson").all_text_contents())
        tap(page.locator(".tf-fight-play [data-focus]"))
    assert len(lessons) >= 4
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    expect(page.get_by_role("img", name="Done")).to_have_count(1)

    key = next(iter(guide_for("cards").exercises()))
    exercise = Quiz("cards", key).exercise
    page.get_by_role("link", name="Go on to").click()
    quiz = page.locator(f".tf[data-live]:has(#exercise-{key})")
    expect(quiz).to_be_in_viewport(timeout=90_000)
    if exercise.options:
        quiz.locator(".tf-course-option").nth(list(exercise.options).index(exercise.answer)).click()
    else:
        quiz.get_by_label("Your answer").fill(str(exercise.answer))
        page.keyboard.press("Enter")
    expect(quiz).to_contain_text("Right:")
    settle(page)
    tap(quiz.get_by_role("button", name="Try again"))
    tap(quiz.get_by_role("button", name="Show me"))
    expect(quiz).to_contain_text("The answer:")

    page.go_back()
    wait_until_live(page)
    expect(page.get_by_role("img", name="Done")).to_have_count(2)
    expect(page.locator(".tf-fight-outcome")).to_be_visible()


def test_a_ruling_reaches_another_open_page_and_a_begun_fight_keeps_it(visit):
    sheet, table = visit("cards/rulings"), visit("cards/fight")
    notice = table.locator(".tf-rulings-notice")
    sheet.get_by_role("group", name="Jokers").get_by_role("button", name="0").click()
    expect(notice).to_contain_text("Jokers")
    tap(table.get_by_role("button", name="Next"))
    sheet.get_by_role("button", name="Reset all").click()
    expect(table.get_by_text("keeps its own rulings")).to_be_visible()
    expect(notice).to_contain_text("Jokers")


def test_a_missed_exercise_stays_in_hand_and_comes_back_in_the_review(visit):
    page = visit("occult/damage", width=375)
    quiz = page.locator(".tf[data-live]:has(#exercise-margin)")
    tap(quiz.get_by_role("button", name="Show me"))
    shown = quiz.inner_text()
    page.reload()
    expect(quiz).to_have_text(shown, use_inner_text=True, timeout=90_000)
    quiz.get_by_role("link", name="Added to your review").click()
    review = page.locator(".tf[data-live]:has(#review)")
    expect(review).to_contain_text("1 exercise to try again", timeout=90_000)
    expect(review).to_be_in_viewport()
    tap(review.get_by_role("button", name="Start the review"))
    expect(review.get_by_label("Your answer")).to_be_visible()
