"""An output's forms, keyed by MIME type as Jupyter has them, and the HTML for the best one."""

import re
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Mapping
from html import unescape
from typing import Any

from .. import words
from ..nodes import Html, Node, join, tag

Typeset = Callable[[str, bool], str]  # (LaTeX, whether it is displayed) to MathML

METHODS = {
    "text/html": "_repr_html_",
    "image/svg+xml": "_repr_svg_",
    "image/png": "_repr_png_",
    "image/jpeg": "_repr_jpeg_",
    "text/latex": "_repr_latex_",
    "text/markdown": "_repr_markdown_",
}
_PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
_INTERACTIVE = re.compile(r"javascript|widget-view|plotly|vega|bokeh|holoviews")
_FORMULA = re.compile(
    r"\$\$(.+?)\$\$|\\\[(.+?)\\\]|(\\begin\{([a-zA-Z*]+)\}.*?\\end\{\4\})"
    r"|(?<!\\)\$(\s[^$]+|(?:\\.|[^$\\])+(?<!\s))\$(?!\d)|\\\((.+?)\\\)",
    re.S,
)
_CELL = re.compile(r"(?<=<t[hd]>)[^<$]*\$[^<$\d][^<$]*\$[^<]*")  # of a table, with a formula
_FUNCTION = re.compile(r"<mi>[a-z]{2,}</mi>(?=<m[in]>)")  # which would run into its argument
_OWN_COLORS = re.compile(r"(?:color|background|fill|stroke)[\w-]*(?:=\"|:)")
_BARE_REPR = re.compile(r"<.*>", re.S)


def forms_of(value: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """The forms that a value offers, and what it says about them."""
    if isinstance(value, Html):
        return {"text/html": value}, {}
    bundle: dict[str, Any] = {}
    metadata: dict[str, Any] = {}
    if made := _offered(value, "_repr_mimebundle_", include=None, exclude=None):
        bundle, metadata = map(dict, made if isinstance(made, tuple) else (made, {}))
    for kind, method in METHODS.items():
        if kind not in bundle and (made := _offered(value, method)) is not None:
            bundle[kind], metadata[kind] = made if isinstance(made, tuple) else (made, {})
    return {"text/plain": repr(value)} | bundle, metadata


def _offered(value: object, method: str, **arguments: object) -> Any:
    # It is sought on the class, as some objects make up any attribute that they are asked for.
    return getattr(value, method)(**arguments) if hasattr(type(value), method) else None


def render(
    bundle: Mapping[str, Any], metadata: Mapping[str, Any], alt: str, typeset: Typeset
) -> Html | None:
    """The HTML of the richest form that can be shown, or `None` if that is plain text."""
    plain = str(bundle.get("text/plain", ""))
    cleaned = _cleaned(bundle["text/html"]) if bundle.get("text/html") else None
    if cleaned and cleaned.strip():
        cleaned = _CELL.sub(lambda cell: join(_formulas(unescape(cell[0]), typeset)), cleaned)
        return _markup(Html(cleaned), alt, is_themed=isinstance(bundle["text/html"], Html))
    for kind in filter(bundle.get, _PICTURES):
        facts = {**metadata, **metadata.get(kind, {})}
        told = "" if _BARE_REPR.fullmatch(plain) else plain[:300]
        return _picture(kind, bundle[kind], facts, alt or facts.get("alt") or told)
    if bundle.get("text/latex"):
        latex = bundle["text/latex"].strip()
        return _block(
            _formulas(latex if _FORMULA.search(latex) else f"$${latex}$$", typeset), "maths"
        )
    if bundle.get("text/markdown"):
        return _block(_markdown(bundle["text/markdown"], typeset), "themed")
    is_told = plain and not _BARE_REPR.fullmatch(plain) and "text/html" in bundle
    if (
        cleaned is None
        and not is_told
        and ("text/html" in bundle or any(map(_INTERACTIVE.search, bundle)))
    ):
        return _block(words.say("cell_scripted"), "unshown")
    return None if cleaned is None else Html()


def latex_to_mathml(tex: str, is_displayed: bool) -> str:
    """A `Typeset` for the browser, where the build's own engine cannot run."""
    from latex2mathml.converter import convert

    mathml = _cleaned(convert(tex, display="block" if is_displayed else "inline")) or ""
    return _FUNCTION.sub(r'\g<0><mspace width="0.1667em"></mspace>', mathml)


def _block(content: Node, kind: str) -> Html:
    return tag("div", content, class_=f"rich {kind}", tabindex=0)


def _cleaned(html: str) -> str | None:
    from .cleaning import cleaned  # Its parser is a download of its own.

    return cleaned(html)


def _markup(html: Html, alt: str, *, is_themed: bool) -> Html:
    if html.startswith('<div class="canvas"'):  # Screen readers pass over the kit's drawings.
        labels = map(unescape, re.findall(r"<text[^>]*>([^<]+)", html))
        told = alt or words.say("cell_chart", labels=", ".join(labels)[:300])
        html = tag("div", html, role="img", aria_label=told)
    return _block(html, "on-white" if not is_themed and _OWN_COLORS.search(html) else "themed")


def _picture(kind: str, content: str | bytes, facts: Mapping[str, Any], alt: str) -> Html:
    if isinstance(content, str) and kind == "image/svg+xml":
        if "xmlns=" not in content:  # A page does without it, but a picture does not.
            content = content.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        titles = re.findall(r"<(?:title|desc|text)\b[^>]*>([^<]+)", content)
        alt, content = alt or unescape(", ".join(titles))[:300], content.encode()
    data = a2b_base64(content) if isinstance(content, str) else content
    size = {side: facts.get(side) for side in ("width", "height")}
    if kind == "image/png" and not any(size.values()):
        size = {"width": int.from_bytes(data[16:20]), "height": int.from_bytes(data[20:24])}
    source = f"data:{kind};base64,{b2a_base64(data, newline=False).decode()}"
    image = tag("img", src=source, alt=alt or words.say("cell_picture"), **size)
    return tag("div", image, class_="rich picture")


def _formulas(text: str, typeset: Typeset) -> list[str]:
    """Text and formulas by turns. One that cannot be read shows as it is written."""
    parts: list[str] = []
    end = 0
    for found in _FORMULA.finditer(text):
        tex = found[1] or found[2] or found[3] or found[5] or found[6]
        is_displayed = not (found[5] or found[6]) or found[0] == text
        try:
            formula = Html(typeset(tex.removeprefix(r"\displaystyle"), is_displayed))
        except Exception:
            formula = tag("code", found[0])
        parts += [text[end : found.start()], formula]
        end = found.end()
    return [*parts, text[end:]]


def _markdown(text: str, typeset: Typeset) -> Html:
    from markdown import markdown

    parts = _formulas(text.replace("\ufffc", ""), typeset)
    html = markdown("\ufffc".join(parts[::2]), extensions=["markdown.extensions.tables"])
    formulas = iter(parts[1::2])
    return Html(re.sub("\ufffc", lambda _: next(formulas, ""), _cleaned(html) or ""))
