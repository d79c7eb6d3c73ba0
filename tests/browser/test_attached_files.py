"""Files that frames, scripts and demos name are there when a real browser asks for them."""

from playwright.sync_api import expect

from tests.browser.conftest import enter, until_live
from tests.browser.hosting import host
from tests.conftest import build_site, write_book

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"/>'
BOOK = {
    "site.toml": 'title = "T"\nlanguage = "pt_BR"\npackages = ["faces"]',
    "faces.py": """
        from tinkerbook.kit import Slider, Widget, tag

        class Faces(Widget):
            count = Slider("Count", 1, min=1, max=2, step=1)

            def view(self):
                return tag("img", src=f"{self.count}.svg", alt="")

            def describe(self):
                return "Faces."
    """,
    "content/part/one.md": """
        <iframe src="sim/"></iframe>

        <script type="module">import { word } from "./word.js"; document.title = word</script>

        :::{widget} faces.Faces
        :::
    """,
    "content/part/1.svg": PICTURE.format(1),
    "content/part/2.svg": PICTURE.format(2),
    "content/part/word.js": 'export const word = "imported"',
    "content/part/sim/index.html": '<p></p><script type="module" src="main.js"></script>',
    "content/part/sim/main.js": """
        import { word } from "../word.js";
        document.querySelector("p").append(word, await (await fetch("data.json")).json());
    """,
    "content/part/sim/data.json": '" and fetched"',
}


def test_a_frame_a_script_and_a_live_demo_find_their_files(page, tmp_path):
    with host(build_site(write_book(tmp_path / "book", BOOK), tmp_path / "site")) as server:
        page.goto(server.url + "part/one/")
        expect(page).to_have_title("imported")
        expect(page.frame_locator("iframe").locator("p")).to_have_text("imported and fetched")
        until_live(page)
        enter(page.locator("#faces [name=count]"), "2")
        expect(page.locator("#faces img")).to_have_js_property("naturalWidth", 2)
