import gzip
import json

import pytest

from tests.conftest import write_book
from tinkerbook.book import load
from tinkerbook.lesson import convert_all
from tinkerbook.site.search import search_index

LESSON = r"""
# Clocks

Prose on $x+y$ and $\frac{17}{19}$.

## Escapements

:::{question}
:id: asked
Which?
- [x] Secret option
  Secret feedback
- [ ] Other
:::

::::{question}
:id: typed
:fresh: n = rng.randrange(2, 900)
:answer: 777 * n
:kind: number
How many?
:::{hint}
Secret hint
:::
:::{solution}
Secret sum
:::
::::

| Left | Right |
|---|---|
| One | Two |

:::{solution}
Secret working
:::

:::{widget} bayes.widgets.Population
Caption.
:::
"""


def index_of(root, language="en"):
    settings = f'title = "T"\nlanguage = "{language}"'
    book = load(write_book(root, {"site.toml": settings, "content/01-one.md": LESSON}))
    return search_index(book, convert_all(book, book.sources))


def test_the_index_has_prose_sections_and_prompts_but_no_answers_or_controls(tmp_path):
    packed = [data for name, data in index_of(tmp_path).items() if name.endswith("fragment")]
    pages = [json.loads(gzip.decompress(data).removeprefix(b"pagefind_dcd")) for data in packed]
    (page,) = [page for page in pages if page["url"] == "/one/"]
    assert page["meta"]["title"] == "Clocks"
    prose = (
        "Clocks. Prose on x+y and …. Escapements. Which? How many? Left Right One. Two. Caption."
    )
    assert page["content"] == prose
    assert ("escapements", "Escapements") in [(a["id"], a.get("text")) for a in page["anchors"]]


def test_the_list_of_words_gives_away_no_more_than_the_index(tmp_path):
    words = index_of(tmp_path)["pagefind/words.txt"].decode().split()
    assert {"escapements", "which", "many"} < set(words)
    assert "secret" not in words


@pytest.mark.parametrize(("language", "stemmer"), [("pt-BR", "pt-br"), ("cy", "unknown")])
def test_only_what_the_javascript_api_needs_is_shipped(tmp_path, language, stemmer):
    names = {name for name in index_of(tmp_path, language) if ".pf_" not in name}
    needed = [
        "pagefind.js",
        "pagefind-worker.js",
        "pagefind-entry.json",
        "words.txt",
        f"wasm.{stemmer}.pagefind",
    ]
    assert names == {f"pagefind/{name}" for name in needed}
