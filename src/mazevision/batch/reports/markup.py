"""The parts that our web pages share. Each page is one file that needs no other."""

import base64
import html
from collections.abc import Iterable

from mazevision.batch.reports.wording import printable

HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Maze report</title>
<style>
body { margin: 0 auto; padding: 1rem 1.5rem; max-width: 110rem; font: 15px/1.4 system-ui, sans-serif;
  color: #1d2329; background: #f3f4f6 }
section { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr)) }
article { padding: .8rem; border: 1px solid #d4d8dd; border-radius: 6px; background: #fff;
  overflow-wrap: anywhere; break-inside: avoid }
h3 { margin: 0 0 .4rem; font-size: 1rem }
p, ul { margin: .3rem 0 }
ul { padding-left: 1.2rem }
img { display: block; width: 100%; height: 22rem; margin-top: .6rem; object-fit: contain }
b { padding: .05rem .45rem; border-radius: 4px; background: #fde9b8 }
b.solved { background: #cdefd6 }
b.failed, b.no-route { background: #fbd2d0 }
small { color: #555e68 }
</style>
<h1>Maze report</h1>
"""


def escaped(text: str) -> str:
    """Return the text as HTML that shows it literally."""
    return html.escape(printable(text))


def each_in(tag: str, texts: Iterable[str]) -> str:
    """Return each text escaped, in an HTML element of its own."""
    return "".join(f"<{tag}>{escaped(text)}</{tag}>" for text in texts)


def image(jpeg: bytes, description: str) -> str:
    """Return an `img` element that holds the JPEG itself."""
    encoded = base64.b64encode(jpeg).decode()
    return f'<img alt="{escaped(description)}" src="data:image/jpeg;base64,{encoded}">'
