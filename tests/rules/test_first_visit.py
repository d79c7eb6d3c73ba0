"""A first and a return visit to the Bayes book."""

from tests.browser.conftest import CSP
from tests.browser.hosting import host

LESSON = "the-rule/reversing-a-conditional/"
BOX = "e.getBoundingClientRect().toJSON()"


def test_a_demo_a_symbol_an_answer_a_cell_and_a_return_visit(reader, real_site):
    with host(real_site, headers={"Content-Security-Policy": CSP}) as server:
        reader.go(server.url + LESSON)
        assert reader.sees("#crowd[data-status=live]")
        reader.enter("#crowd [name=prior]", "15")
        assert reader.sees("#crowd [data-value=posterior]", "63.8%")

        reader.click("#rule [data-symbol=prior]")
        assert reader.sees(".explanation", "In the demo now: 15%")
        top, bottom = (reader.ask(BOX, f"#rule [data-symbol={s}]") for s in ("prior", "evidence"))
        assert top["bottom"] <= bottom["top"]

        reader.enter("#one-tail [name=answer]", "8/15")
        assert reader.sees("#one-tail[data-result=correct]")

        cell = "#multiply-and-rescale"
        reader.show(cell)
        assert reader.sees(f"{cell} textarea")
        reader.enter(f"{cell} textarea", "while 1: pass")
        reader.click(f"{cell} [data-do=run]")
        assert reader.sees(f"{cell}[data-running]")
        reader.click(f"{cell} [data-do=stop]")
        reader.enter(f"{cell} textarea", "import statistics; 6 * 707")
        reader.click(f"{cell} [data-do=run]")
        assert reader.sees(cell, "4242")

        assert reader.sees("html[data-offline=saved]")
        server.fail("*.xz")
        reader.go(server.url)
        reader.go(server.url + LESSON)
        assert reader.sees("#crowd[data-status=live]")
        assert reader.sees("#one-tail[data-result=correct]")
        assert reader.sees(".total-xp", "12 XP")
