"""HTML from code, written out afresh so that it cannot run a script or break the page around it.

No library that does this is pure Python and small, as it must be to run in the browser.
"""

import re
from binascii import b2a_base64
from html import escape
from html.parser import HTMLParser
from pathlib import Path


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_VOID = _names("br col hr img wbr")
_KEPT = _VOID | _names(
    "a abbr b big blockquote caption center cite code colgroup dd del details div dl dt em"
    " figcaption figure font h1 h2 h3 h4 h5 h6 i ins kbd li mark meter ol p pre progress q s samp"
    " small span strong sub summary sup table tbody td tfoot th thead tr tt u ul var"
    " svg circle clippath defs desc ellipse g line lineargradient marker path pattern polygon"
    " polyline radialgradient rect stop symbol text tspan use"
    " math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow ms"
    " mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"
)
_ACTIVE = _names("audio canvas embed iframe object script video")
_UNSEEN = _names("metadata style template title")
_ATTRIBUTE = re.compile(
    r"(?!on|data-|form|popover|srcset$|ping$|background$|name$|tabindex$|is$)[a-z][a-z\d:-]*"
)
_RULE = re.compile(r"([^{}@;]+)\{([^{}]*)\}")
_FETCHES = re.compile(r"url\((?![\"']?#)|image-set|[\\<]", re.I)
_PICTURE = re.compile(r"\.(png|jpe?g|gif|webp|svg)$", re.I)


def cleaned(html: str) -> str | None:
    """`html` with only its passive parts, or `None` if a script or a frame is what it is for."""
    writer = _Writer()
    writer.feed(html)
    writer.close()
    body = "".join([*writer.parts, *(f"</{name}>" for name in reversed(writer.open))])
    if writer.has_controls or (writer.is_active and "<table" not in body):
        return None
    if not re.search(r"<(?:img|svg|hr|progress|meter)|(?:^|>)\s*[^<\s]", body):
        return ""
    # Each rule is confined to outputs. pandas' rules for its plain tables give way to the theme's.
    rules = [
        ",".join(f".rich {each.strip()}" for each in selectors.split(",")) + f"{{{declarations}}}"
        for selectors, declarations in _RULE.findall(writer.css)
        if ".dataframe" not in selectors
        and not _FETCHES.search(selectors + declarations)
        and not re.search(r"(?:^|,)\s*[+~]", selectors)
    ]
    sheet = f"<style>{''.join(rules)}</style>" if rules else ""
    ids = set(re.findall(r' id="([^"]*)"', body))
    body = re.sub(r' (?:xlink:)?href="#([^"]*)"', lambda use: use[0] * (use[1] in ids), body)
    return body.replace("<th></th>", "<td></td>") + sheet


class _Writer(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.open: list[str] = []
        self.has_controls = False
        self.css, self.is_active, self._hidden_by = "", False, ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.is_active |= tag in _ACTIVE
        self.has_controls |= tag == "input"
        if tag in _UNSEEN or tag == "script":
            self._hidden_by = self._hidden_by or tag
        if self._hidden_by or tag not in _KEPT:
            return
        values = {name: _value(tag, name, value or "") for name, value in attrs}
        if tag == "img":
            values.setdefault("alt", "")
        written = (f' {name}="{escape(v)}"' for name, v in values.items() if v is not None)
        self.parts.append(f"<{tag}{''.join(written)}>")
        if tag not in _VOID:
            self.open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._hidden_by:
            self._hidden_by *= tag != self._hidden_by
        elif tag in self.open:
            while (name := self.open.pop()) != tag:
                self.parts.append(f"</{name}>")
            self.parts.append(f"</{tag}>")

    def handle_data(self, data: str) -> None:
        if self._hidden_by == "style":
            self.css += data
        elif not self._hidden_by:
            self.parts.append(escape(data, quote=False))


def _value(tag: str, name: str, value: str) -> str | None:
    """An attribute's value, or `None` to leave it out."""
    if not _ATTRIBUTE.fullmatch(name) or (name == "id" and value.startswith("tb-")):
        return None
    if name.endswith("href"):
        is_safe = value.startswith("#" if tag == "use" else ("https://", "http://", "mailto:"))
        return value if is_safe else None
    if name == "src":
        return _picture(value) if tag == "img" else None
    return None if name not in ("alt", "title") and _FETCHES.search(value) else value


def _picture(source: str) -> str | None:
    """A file is read now, as the page is in another folder than the code."""
    if source.startswith(("https://", "http://", "data:image/")):
        return source
    if ":" in source or not (kind := _PICTURE.search(source)) or not Path(source).is_file():
        return None
    subtype = {"jpg": "jpeg", "svg": "svg+xml"}.get(kind[1].lower(), kind[1].lower())
    data = b2a_base64(Path(source).read_bytes(), newline=False)
    return f"data:image/{subtype};base64,{data.decode()}"
