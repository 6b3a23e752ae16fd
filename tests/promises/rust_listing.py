"""Lists what is public in Rust, from rustdoc's pages: its JSON needs a nightly compiler."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from subprocess import check_output

ROOT = Path(__file__).parents[2]
# Those of the traits that the compiler implements which a program can come to rely on.
AUTO_TRAITS = ("Send", "Sync")


def _text(markup: str) -> str:
    """On one line, however rustdoc has wrapped it."""
    markup = re.sub(r"<summary.*?</summary>|ⓘ", "", markup, flags=re.DOTALL)
    markup = re.sub(r'<div class="where">|</div>', " ", markup)
    text = " ".join(html.unescape(re.sub(r"<[^>]+>", "", markup)).split())
    return re.sub(r"(?<=\() |, (?=\))|,(?= })|,$", "", text)


def _declaration(page: str) -> Iterator[str]:
    """Whole, unless it has room to grow: then each member is a promise of its own."""
    markup = re.findall(r'"rust item-decl">(.*?)</pre>', page, re.DOTALL)[0]
    text = re.sub(r"// \w+ (methods?|constants?) ", "", _text(markup))
    head, _, body = text.partition(" { ")
    if head.startswith("pub trait"):
        yield head
        yield from re.findall(r"\w.*?(?:;|{ \.\.\. })", body)
    elif "non_exhaustive" in head or "/* private fields */" in body:
        yield head
        members = re.findall(r"[#\w](?:[^,{(<]|{.*?}|\(.*?\)|<.*?>)*", body[:-2])
        yield from (each for each in members if not each.startswith("private fields"))
    else:
        yield text


def _headers(page: str, section: str, level: str) -> list[str]:
    found = re.search(f'<h2 id="{section}".*?(?=<h2 id=|$)', page, re.DOTALL)
    pattern = f'<h{level} class="code-header">(.*?)</h{level}>'
    return list(map(_text, re.findall(pattern, found[0] if found else "", re.DOTALL)))


def _promises(page: str) -> Iterator[str]:
    yield from _declaration(page)
    yield from _headers(page, "implementations", "[34]")
    traits = _headers(page, "trait-implementations", "3")
    traits += _headers(page, "foreign-impls", "3")
    for header in _headers(page, "synthetic-implementations", "3"):
        traits += [header for name in AUTO_TRAITS if f" {name} for " in header]
    kept = (each for each in traits if "StructuralPartialEq" not in each)
    yield from (each.partition(" where ")[0] for each in kept)


def rust() -> Iterator[str]:
    """Every feature, and every item with its members, signatures and traits."""
    doc = ("cargo", "doc", "--package=tweenlet", "--all-features", "--no-deps", "-q")
    check_output(doc, cwd=ROOT)
    describe = ("cargo", "metadata", "--format-version=1", "--no-deps")
    metadata = json.loads(check_output(describe, cwd=ROOT))
    (core,) = (each for each in metadata["packages"] if each["name"] == "tweenlet")
    yield from (f"feature {name}" for name in core["features"])

    docs = Path(metadata["target_directory"]) / "doc/tweenlet"
    index = (docs / "all.html").read_text("utf-8")
    items = re.findall(r'href="(\w+/\w+\.\w+\.html)">([\w:]+)', index)
    for link, name in sorted(items, key=lambda item: item[1]):
        page = (docs / link).read_text("utf-8")
        lines = _declaration(page) if "/type." in link else _promises(page)
        yield from (f"{name}: {line}" for line in dict.fromkeys(lines))
