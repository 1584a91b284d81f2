"""The example notebook is run, and what it and the other results draw is shown in Chromium."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect, sync_playwright

import puzzlelab as lab

EXAMPLE = Path(__file__).parents[1] / "examples" / "queens.ipynb"
MARKUP = "\"'><img src=x onerror=alert(1)>&amp;"


@pytest.fixture
def show(write):
    """Open some HTML. It may cause no error, dialog or request."""
    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on PATH"
    trouble = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.on(
            "request", lambda sent: sent.url.endswith("/shown.html") or trouble.append(sent.url)
        )

        def open_page(html):
            page.goto(write("shown.html", f"<meta charset=utf-8>{html}").resolve().as_uri())
            return page

        yield open_page
    assert trouble == []


@pytest.fixture(scope="module")
def outputs():
    notebook = nbformat.read(EXAMPLE, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "commit it without outputs"
    NotebookClient(notebook, timeout=100).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def drawn(outputs, kind):
    return [output.data[kind] for output in outputs if kind in output.get("data", {})]


def test_the_example_draws_a_board_and_a_plot_without_a_warning(outputs):
    assert (len(drawn(outputs, "image/svg+xml")), len(drawn(outputs, "image/png"))) == (1, 1)
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


def test_the_examples_pages_work_in_their_frames(outputs, show):
    page = show("".join(drawn(outputs, "text/html")))
    faulty, mended, player, race = (page.frame_locator("iframe").nth(k) for k in range(4))
    expect(faulty.locator(".verdict")).to_contain_text("not sound")
    expect(faulty.locator(".board")).to_be_visible()
    expect(mended.locator(".verdict")).to_contain_text("exact")
    expect(race.locator(".chart").first).to_be_visible()
    expect(race.locator("tbody tr")).to_have_count(10)
    assert page.locator("iframe").nth(1).bounding_box()["height"] < 400, "a frame fits its page"

    slider = player.get_by_role("slider")
    player.locator("button[name=forward]").click()
    expect(slider).to_have_value("1")
    player.locator("button[name=play]").click()
    page.frames[3].wait_for_function("document.querySelector('input').valueAsNumber > 4")
    player.locator("button[name=last]").click()
    expect(slider).to_have_value(slider.get_attribute("max"))


def test_a_users_text_stays_text(write, show):
    name = MARKUP.replace(" ", "_").replace('"', "").replace("'", "")
    write(f"{name}.txt", f"{name} b\nb c\nc {name}\n")
    words = f"graph '{name}.txt' --closed"
    formula = write(f"{MARKUP}.cnf", lab.encode("queens 4").dimacs)
    results = [lab.compare(words), lab.trace(words), lab.audit("queens 4", formula)]
    page = show(lab.solve(words)._repr_svg_() + "".join(one._repr_html_() for one in results))
    for frame, text in zip(page.frames, [name, name, name, MARKUP]):
        expect(frame.locator("body")).to_contain_text(text)
        assert frame.locator("img").count() == 0
    assert len(page.frames) == 4


def test_a_saved_page_is_the_one_that_is_shown(show):
    for result, heading in [
        (lab.compare("queens 4..5"), "Solving queens 4 to 5"),
        (lab.trace("queens 4"), "queens 4"),
        (lab.audit("queens 5", lab.encode("queens 5")), "queens 5"),
    ]:
        result.save("saved.html")
        page = show(Path("saved.html").read_text(encoding="utf-8"))
        expect(page.locator("h1")).to_have_text(heading)
