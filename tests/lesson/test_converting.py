"""A lesson's text: sections, links, Python and symbols."""

import re

from tests.conftest import tinkerbook, write_book
from tests.drafting import LESSON, article, faults, html, site

SYMBOLS = r"""
    title = "T"
    macros.half = '\frac{#1}{2}'
    symbols.prior = {tex = "P", meaning = "Before."}
"""


def test_sections_and_equations_are_numbered_and_can_be_cited_from_anywhere(tmp_path):
    files = {
        LESSON: "{eq}`sum`, {ref}`later` and [this](<02-two.md#über-x2>).",
        "content/02-two.md": "# Two\n(later)=\n## Later\n## Über $x^2$\n$$ 1 $$ (sum)",
    }
    links = re.findall(r'<a [^>]*href="(.*?)">(.*?)</a>', article(tmp_path, files))
    assert links == [
        ("../two/#sum", "(2.1)"),
        ("../two/#later", "Later"),
        ("../two/#%C3%BCber-x2", "this"),
    ]
    assert 'class="number">2.2</a>' in article(tmp_path, files, "two/")


def test_a_heading_gives_way_to_an_id_that_the_author_chose(tmp_path):
    text = "# T\n## Sum\n## Sum\n:::{math}\n:label: sum\n1\n:::"
    assert re.findall(r'<h2 id="(.*?)"', article(tmp_path, text)) == ["sum-1", "sum-2"]


def test_every_fault_is_reported_in_one_run(tmp_path):
    text = r"""
        :::{widgte} x
        :::
        :::{math}
        :lable: a
        x
        :::
        {sym}`x` $\frac{1$ [a](01-won.md) [b](#nope) {eq}`z` ![c](c.png)

        ## A {#twice}
        ## B {#twice}
        :::{note}
    """
    told = faults(tmp_path, text)
    assert [int(fault.split(":")[1]) for fault in told] == [1, 4, 7, 7, 7, 7, 7, 7, 10, 11]
    assert told[0] == f"{LESSON}:1: unknown directive 'widgte' / did you mean 'widget'?"
    assert told[1] == f"{LESSON}:4: unknown option 'lable' for {{math}} / did you mean 'label'?"
    assert all(" / " in fault for fault in told)


def test_images_in_markdown_and_in_html_are_published_under_a_fingerprint(tmp_path):
    files = {
        LESSON: '![a](<my plot.png>) <img alt="" src="my%20plot.png">',
        "content/my plot.png": b"1",
    }
    first, second = re.findall(r'src="\.\./(.*?)"', article(tmp_path, files))
    assert first == second
    assert re.fullmatch(r"assets/my-plot-\w{10}\.png", first)
    assert first in site(tmp_path, files)


def test_a_file_outside_the_book_is_never_published(tmp_path):
    (tmp_path / "secret.txt").write_text("x")
    [told] = faults(tmp_path / "book", "[a](../../secret.txt)")
    assert "outside the book's folder" in told


def test_eval_formats_as_an_f_string_and_stays_text(tmp_path):
    text = r"""
        :::{python}
        from fractions import Fraction
        p, d = Fraction(10, 109), {"a": "<b>"}
        :::
        {eval}`p:.1%`, {eval}`p`, {eval}`d["a"]`, {eval}`d['a']!r`, {eval}`1234.5:,.{1}f`,
        $\eval{p:.0%}$
    """
    page = article(tmp_path, text)
    assert "9.2%, 10/109, &lt;b&gt;, '&lt;b&gt;', 1,234.5" in page
    assert "<mn>9</mn>" in page


def test_an_exception_points_at_the_authors_line_and_is_not_echoed(tmp_path):
    text = ":::{python}\nprice = 1\ncost = prise\n:::\n{eval}`cost` {eval}`1 +`"
    first, second = faults(tmp_path, text)
    assert first == f"{LESSON}:3: NameError: name 'prise' is not defined / did you mean 'price'?"
    assert second.startswith(f"{LESSON}:5: SyntaxError")


def test_an_exception_in_the_books_package_points_there(tmp_path):
    files = {
        "sums.py": "def f():\n    return 1 / 0",
        LESSON: ":::{python}\nimport sums\nsums.f()\n:::",
    }
    told = tinkerbook("build", write_book(tmp_path, files)).stderr
    assert "sums.py:2: ZeroDivisionError" in told
    assert f"reached from {LESSON}:3" in told


def test_a_lesson_can_reword_a_symbol_for_itself_alone(tmp_path):
    files = {
        "site.toml": SYMBOLS,
        LESSON: "---\nsymbols:\n  prior:\n    meaning: Mine.\n---\n$\\half{\\sym{prior}{P}}$",
        "content/02-two.md": "{sym}`belief <prior>`",
    }
    assert "Mine." in html(tmp_path, files)
    assert "Before." in html(tmp_path, files, "two/")


def test_a_displayed_formula_takes_a_label_as_in_myst(tmp_path):
    page = article(tmp_path, "$$ x $$ (one)\n\n$$\ny\n$$ (two)\n\n##\xa0See {eq}`two`")
    assert re.findall(r'class="equation" id="(\w+)"', page) == ["one", "two"]
    assert re.search(r"<h2.*See <a.*\(1\.2\)", page)


def test_a_misspelt_colour_in_the_books_own_widget_is_a_fault(tmp_path):
    demo = "from tinkerbook.kit import *\nclass D(Widget):\n    x = Slider('X', 1, color='gray')"
    files = {"site.toml": 'title = "T"\npackages = ["d"]', "d.py": demo}
    book = write_book(tmp_path, {**files, LESSON: ":::{widget} d.D\n:::"})
    assert "unknown color 'gray'" in tinkerbook("check", book).stderr


def test_a_footnote_is_a_margin_note(tmp_path):
    assert 'class="margin-note"' in article(tmp_path, "A[^n].\n\n[^n]: Note.")


def test_a_book_can_add_a_directive(tmp_path):
    plugin = """
        from tinkerbook.directives import directive
        from tinkerbook.kit import tag

        @directive("theorem", options=["by"])
        def theorem(block, page):
            return tag("div", block.options["by"].value, page.blocks(block.body), class_="box note")
    """
    files = {
        "site.toml": 'title = "T"\nplugins = ["extras"]',
        "extras.py": plugin,
        LESSON: ":::{theorem}\n:by: Euclid\n*True.*\n:::",
    }
    assert tinkerbook("build", write_book(tmp_path, files)).returncode == 0
    assert "Euclid<p><em>True.</em>" in (tmp_path / "_site/one/index.html").read_text("utf-8")


def test_citations_link_to_the_bibliography_and_list_themselves(tmp_path):
    config = (
        'title = "T"\n[references.b]\nauthors = ["Thomas Bayes"]\nyear = 1763\ntitle = "An Essay"'
    )
    page = article(tmp_path, {"site.toml": config, LESSON: ":::{bibliography}\n:::\n{cite:p}`b`"})
    assert 'href="../bibliography/#b" class="citation">Bayes 1763</a>)' in page
    assert "Thomas Bayes (1763). <cite>An Essay</cite>." in page


def test_a_page_has_its_description_address_and_edit_link(tmp_path):
    config = 'title = "T"\nurl = "https://example.org/b"\nedit_url = "https://example.org/edit/"'
    files = {"site.toml": config, LESSON: '# A\n\nFirst "words".'}
    page = html(tmp_path, files)
    assert '<meta name="description" content="First “words”.">' in page
    assert '<link rel="canonical" href="https://example.org/b/one/">' in page
    assert f'href="https://example.org/edit/{LESSON}"' in page
    assert {"sitemap.xml", "404.html", ".nojekyll"} <= site(tmp_path, files).keys()
