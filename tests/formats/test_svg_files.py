import base64
import io
import re
from pathlib import Path

import known_maze
import numpy as np
import pytest
import resvg_py
from formats.opening import open_page
from PIL import Image

from mazevision import ReadError
from mazevision.formats.limits import MAX_SVG_DEPTH
from mazevision.formats.source import identify
from mazevision.formats.svg.rendering import svg_to_png

PROLOGUE = '\ufeff<?xml version="1.0"?>\n<!-- a maze -->\n<!DOCTYPE svg [<!ENTITY maker "someone">]>\n'


def has_red(path):
    blue, _, red = np.moveaxis(open_page(path).pixels.astype(int), 2, 0)
    return bool((red - blue > 100).any())


def data_url(kind, data):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def test_svg_in_millimetres_is_solved_into_a_png(put, solve):
    put("maze.svg", data=PROLOGUE + known_maze.svg(size='width="100mm" height="86mm"'))
    assert solve("maze.svg").records[0]["mazes"][0]["grid"]["tiles"] == known_maze.TILES
    with Image.open("maze.solved.png") as answer:
        assert known_maze.shows_route(answer)


def test_svg_copied_from_a_web_page_needs_no_namespace_or_size(put):
    put("maze.svg", data=known_maze.svg(size="").replace('xmlns="http://www.w3.org/2000/svg"', ""))
    assert open_page("maze.svg").size == (2000, 1720)


def test_embedded_picture_is_drawn(put):
    Image.new("RGB", (8, 8), "red").save("red.png")
    link = data_url("png", Path("red.png").read_bytes())
    put("maze.svg", data=known_maze.svg(f'<image width="99" height="99" xlink:href="{link}"/>'))
    assert has_red("maze.svg")


@pytest.mark.parametrize(
    "element",
    [
        '<image width="99" height="99" href="{path}"/>',
        '<image width="99" height="99" xlink:href="red.png"/>',
        '<image width="99" height="99" href="{nested}"/>',
        '<use href="walls.svg#north"/>',
        '<filter id="f"><feImage href="{path}"/></filter><rect width="99" height="99" filter="url(#f)"/>',
    ],
)
def test_file_that_an_svg_names_is_missed_and_never_drawn(put, element):
    path = Path("red.png").absolute()
    Image.new("RGB", (8, 8), "red").save(path)
    nested = data_url("svg+xml", known_maze.svg(f'<image width="99" height="99" href="{path}"/>').encode())
    put("maze.svg", data=known_maze.svg(element.format(path=path, nested=nested)))
    with pytest.raises(ReadError, match="linked or unreadable picture"):
        open_page("maze.svg")
    hidden = f'<g style="display:none">{element.format(path=path, nested=path)}</g>'
    put("maze.svg", data=known_maze.svg(hidden.replace("<image", '<image id="i"') + '<use href="#i"/>'))
    assert not has_red("maze.svg")


def test_truncated_svg_is_refused(put):
    put("maze.svg", data=known_maze.svg()[:400])
    with pytest.raises(ReadError, match="truncated"):
        open_page("maze.svg")


def restyled(attributes, before=""):
    """The known maze with other attributes on its walls, and something before them."""
    return (
        known_maze.svg()
        .replace('stroke="black" stroke-width="3"', attributes)
        .replace("<path", before + "<path")
    )


def drawn(text):
    return identify(text.encode()).read_page(zoom=0.2).pixels


@pytest.mark.parametrize(
    ("attributes", "sheet"),
    [
        ("", ":root{--ink:#000;--w:3} path{stroke:var(--ink);stroke-width:var(--w)}"),
        ('stroke="var(--unset, var(--ink))" stroke-width="3"', "svg{--ink:rgb(var(--v),0,0);--v:0}"),
        ('style="--a:var(--a);stroke:var(--a,black);stroke-width:3"', ""),
        (
            'style="--b:red;--w:3"',
            "svg{--a:var(--b);--b:black;--w:9} path{stroke:var(--a);stroke-width:var(--w)}",
        ),
        ('style="stroke:black;stroke-width:var(--w, calc((1px + 2px) * 1))"', ""),
        ('style="--delay:2s;stroke:var(--a,black);stroke-width:3"', ""),
        ('class="a" stroke-width="3" style="stroke:red"', ".a{stroke:var(--ink,black)!important}"),
        ('id="a" stroke-width="3"', "#a{stroke:black} path{stroke:var(--ink,red)} a::b(c){stroke:red}"),
        ("", ":root{stroke:black;stroke-width:3} @media (prefers-color-scheme:dark){:root{stroke:red}}"),
    ],
)
def test_css_variables_and_the_cascade_are_applied(attributes, sheet):
    assert np.array_equal(drawn(restyled(attributes, f"<style>{sheet}</style>")), drawn(known_maze.svg()))


@pytest.mark.parametrize(
    ("before", "after", "attributes"),
    [
        ("<g>", "</g>", 'stroke-width="4" vector-effect="non-scaling-stroke"'),
        ('<g transform="scale(20)" stroke-width="4">', "</g>", 'style="vector-effect:non-scaling-stroke"'),
        ('<g transform="matrix(0 5 5 0 0 0)">', "</g>", 'class="thin"'),
    ],
)
def test_a_non_scaling_stroke_is_as_many_pixels_wide_as_it_says(before, after, attributes):
    pixels = drawn(
        '<svg viewBox="0 0 10 10"><style>.thin{vector-effect:non-scaling-stroke;stroke-width:4px}</style>'
        f'{before}<path d="M0 .25H9M.25 0V9" stroke="black" {attributes}/>{after}</svg>'
    )
    assert np.count_nonzero(pixels[300, :, 0] < 128) == 4


@pytest.mark.parametrize(
    "extra",
    [
        "<desc>a&nbsp;maze &copy; Q&A</desc>",
        '<use xlink:href="#nothing" @click="go" v-on:tap=go></use><!-- a note -->',
        "<foreignObject><p>Print me<br>twice</p></foreignObject>",
    ],
)
def test_svg_in_the_syntax_of_html_is_read(extra):
    copied = re.sub(r' xmlns(:xlink)?="[^"]*"', "", known_maze.svg(extra))
    assert np.array_equal(drawn(copied), drawn(known_maze.svg()))


def test_damaged_xml_is_not_taken_for_html():
    with pytest.raises(ReadError, match="damaged"):
        drawn(PROLOGUE + known_maze.svg("<g"))


@pytest.mark.parametrize("attributes", ['class="wall" fill="none"', 'stroke="var(--ink)" fill="none"'])
def test_svg_whose_styles_stayed_in_the_web_page_says_so(attributes):
    with pytest.raises(ReadError, match="needs the styles or scripts of the web page"):
        drawn(restyled(attributes))


@pytest.mark.parametrize("family", ["No Such Font", "sans-serif", "cursive", "monospace"])
def test_text_is_drawn_on_a_computer_with_no_fonts(monkeypatch, family):
    render = resvg_py.svg_to_bytes
    monkeypatch.setattr(
        resvg_py, "svg_to_bytes", lambda text, **given: render(text, **given | {"skip_system_fonts": True})
    )
    for word in ("Start", "Τέλος", "Финиш"):
        text = f'<svg viewBox="0 0 60 60"><text y="30" font-family="{family}">{word}</text></svg>'
        opacity = np.asarray(Image.open(io.BytesIO(svg_to_png(text.encode(), 0.2))))[..., 3]
        assert np.count_nonzero(opacity > 128) > 2000


@pytest.mark.parametrize(
    ("colour", "plain"),
    [
        ("oklch(0.628 0.2577 29.23)", "red"),
        ("color(display-p3 0 0 0)", "black"),
        ("lab(0 0 0)", "black"),
        ("rgb(0 0 0 / 80%)", "#000c"),
        ("hsl(240deg 100% 50%)", "blue"),
        ("light-dark(rgb(0, 0, 0), white)", "black"),
        ("color-mix(in srgb, black, white 20%)", "#333"),
        ("color-mix(in srgb, 80% black, white)", "#333"),
        ("color-mix(in srgb, black, 20% white)", "#333"),
        ("color-mix(in srgb, black 64%, 16% white)", "#333c"),
        ("currentcolor", "black"),
        ("CanvasText", "black"),
        ("rebeccapurple", "#639"),
        ("#000 icc-color(print, 0, 0, 0, 1)", "black"),
        ("url('#absent') hwb(0 0% 100%)", "black"),
    ],
)
def test_a_colour_in_any_notation_is_drawn(colour, plain):
    expected = drawn(restyled(f'stroke="{plain}"'))
    assert np.array_equal(drawn(restyled(f'stroke="{colour}"')), expected)
    assert np.array_equal(drawn(restyled("", f"<style>path{{STROKE:{colour}}}</style>")), expected)


@pytest.mark.parametrize(
    "sheet",
    [
        "path{stroke:black;stroke:null;stroke-width:3}",
        "path{--a:1;margin:1/2;stroke:/* ink */black;stroke-width:3PX}",
        "path{--a:1;margin:1/2;stroke:black;stroke-width:calc((4px - 1px) / 2 * 2)}",
        "path{stroke:black;stroke-width:.1875rem}",
        "@media screen{svg{path{stroke:black} &>path{stroke-width:3}}}",
        "a,:root{>path{&{stroke:red} stroke:black;@media print{stroke:none} stroke-width:3}}",
        "path{stroke:black;stroke-width:3} g{path{stroke:red}} svg::after{path{stroke:red}}",
        "@media not print{path{stroke:black}} @media print,screen{path{stroke-width:3}}",
        "path{stroke:black;stroke-width:3} @media (width<480px){svg{width:100%} text{fill:red}}",
        'path{stroke:black;stroke-width:3}</style><style media="print">path{stroke:none}',
        "@keyframes a{to{opacity:0}} path{stroke:black;stroke-width:3} path:hover{stroke:none}",
        "path{stroke:black;stroke-width:3} @media print{path{stroke:none}} svg{width:50vw;translate:-50%}",
    ],
)
def test_modern_css_is_applied(sheet):
    assert np.array_equal(drawn(restyled("", f"<style>{sheet}</style>")), drawn(known_maze.svg()))


@pytest.mark.parametrize(
    "wall",
    [
        '<rect style="x:60px;y:60px;width:40px;height:9px"/>',
        '<rect width="9" height="40" style="transform:translate(100px, 60px) rotate(90deg)"/>',
        '<rect width="9" height="40" style="transform:translateX(100px) translateY(60px) rotate(.25turn)"/>',
        '<rect x="60" y="60" width="40" height="9" transform="scale(2)" style="transform:none"/>',
        '<rect x="30" y="60" width="20" height="9" style="transform:scaleX(2) translateZ(0)"/>',
        '<rect x="80" y="60" width="20" height="9" style="transform:scaleX(2);transform-origin:6.25rem 0"/>',
        "<path style=\"d:path('M60 60h40v9h-40z')\"/>",
        '<path d="M0 0h99v99z" style="d:none"/><rect x="60" y="60" width="40" height="9"/>',
        '<defs><path id="w" d="M60 60h40v9h-40z" fill="var(--c,#000)"/></defs><use href="#w"/>',
        '<defs><path id="w" d="M60 60h40v9h-40z" fill="var(--c,none)"/></defs>'
        '<use href="#w" style="--c:#000"/>',
        '<g style="--c:none"><path id="w" d="M60 60h40v9h-40z" fill="var(--c,#000)"/></g>'
        '<use xlink:href="#w"/><use id="loop" href="#loop"/>',
    ],
)
def test_a_wall_that_css_places_is_drawn_there(wall):
    plain = drawn(known_maze.svg('<rect x="60" y="60" width="40" height="9"/>'))
    assert np.array_equal(drawn(known_maze.svg(wall)), plain)


def test_the_background_is_drawn():
    assert drawn(restyled('stroke="white"').replace("<svg", '<svg style="background:#00f"'))[
        0, 0
    ].tolist() == [255, 0, 0]


@pytest.mark.parametrize(
    "style",
    [
        "fill:rgb(from red r g b)",
        "fill:color-mix(in srgb, currentcolor, white 20%)",
        "stroke-width:1vw",
        "stroke-width:calc(1% + 2px)",
        "transform:rotateX(.25turn)",
        "mask:linear-gradient(red, blue)",
        "all:unset",
        "transform:translate(50%)",
        "rotate:90deg",
        "clip-path:inset(50%)",
    ],
)
def test_what_cannot_be_drawn_is_named(style):
    with pytest.raises(ReadError, match=re.escape(style.replace(":", ": "))):
        drawn(known_maze.svg(f'<rect width="9" height="9" style="{style}"/>'))


@pytest.mark.parametrize(
    ("extra", "named"),
    [
        ("<style>@layer base{path{stroke:none}}</style>", "@layer base"),
        ("<style>@media (min-width:320px) and (max-width:480px){path{stroke:none}}</style>", "max-width"),
        ("<style>@media (width >= 9px){path{stroke:none}}</style>", "width >= 9px"),
        ("<style>@media not screen and (color){path{stroke:none}}</style>", "not screen"),
        ('<style media="(min-width:9px)">path{stroke:none}</style>', "min-width"),
        ("<style>@supports (x:y){svg{--a:none}} path{stroke:var(--a,red)}</style>", "stroke: var(--a,red)"),
        ("<style>@scope (svg){path{stroke:none}}</style>", "@scope"),
        ("<style>@import 'walls.css';</style>", "walls.css"),
        ('<?xml-stylesheet href="walls.css"?>', "walls.css"),
        ("<style>svg{a,path{stroke:none}}</style>", "nested rule 'a,path'"),
        ("<style>path:newfangled{stroke:none}</style>", "path:newfangled"),
        ('<path style="--c:inherit;fill:var(--c)"/>', "var(--c)"),
        ("<style>:root{font-size:1px} path{stroke-width:3rem}</style>", "3rem"),
        ("<style>svg{@media (width>9px){path{stroke:none}}}</style>", "width>9px"),
        ('<g id="w"><path vector-effect="non-scaling-stroke"/></g><use href="#w"/>', "non-scaling-stroke"),
        ('<svg viewBox="0 0 2 2"><path vector-effect="non-scaling-stroke"/></svg>', "non-scaling-stroke"),
        ('<foreignObject width="9" height="9"><hr/></foreignObject>', "foreignObject"),
        ('<image width="9" height="9" href="wall.png"/>', "wall.png"),
    ],
)
def test_what_may_hide_or_add_a_wall_is_named(extra, named):
    with pytest.raises(ReadError, match=re.escape(named)):
        drawn(known_maze.svg(extra))


@pytest.mark.parametrize("folder", ["/home/jo/", "file:///Users/jo/my%20art/", "C:\\Users\\jo\\"])
@pytest.mark.parametrize("link", ['<image href="{}wall.png"/>', '<?xml-stylesheet href="{}wall.css"?>'])
def test_a_linked_file_is_named_without_its_folder(folder, link):
    with pytest.raises(ReadError, match=r"""["']wall\."""):
        drawn(known_maze.svg(link.format(folder)))


def test_variables_that_would_fill_the_memory_are_refused():
    doubling = "".join(f"--v{number}:var(--v{number + 1}) var(--v{number + 1});" for number in range(60))
    with pytest.raises(ReadError, match="variables of over"):
        drawn(known_maze.svg(f"<style>svg{{{doubling}--v60:{'x' * 9999}}}</style>"))


AS_EDITORS_WRITE = {
    "Inkscape": (
        'style="fill:none;stroke:#000000;stroke-width:3;stroke-dasharray:none;stroke-opacity:1;opacity:1e+0;'
        'vector-effect:none;-inkscape-stroke:none;paint-order:markers fill stroke;stop-color:#000000"',
        '<g style="display:none"><image width="9" height="9" xlink:href="sketch.jpg"/></g>',
    ),
    "Illustrator": (
        'class="st0"',
        '<style type="text/css">.st0{fill:none;stroke:#000;stroke-width:3;enable-background:new ;}</style>'
        '<switch><foreignObject requiredExtensions="ai" width="1" height="1"><ref/></foreignObject>'
        "<g/></switch>",
    ),
    "draw.io": (
        'stroke-width="3" style="stroke: light-dark(rgb(0, 0, 0), rgb(255, 255, 255));'
        'fill: var(--ge-adaptive-bg, red)"',
        "<style>@import url(https://fonts.example/css?family=Hand);"
        "@supports (color: light-dark(#000, #fff)) "
        "{ svg { --ge-adaptive-bg: light-dark(#ffffff, var(--ge-dark-color, #121212)); } }</style>"
        '<switch><foreignObject width="100%" height="100%"><div style="transform:translate(-50%)"/>'
        "</foreignObject><text/></switch>",
    ),
    "matplotlib": (
        'clip-path="url(#p)" style="fill: none; stroke: #000000; stroke-width: 3"',
        '<defs><style type="text/css">*{stroke-linejoin: round}</style>'
        '<clipPath id="p"><rect width="400" height="344"/></clipPath></defs>',
    ),
}


@pytest.mark.parametrize("editor", AS_EDITORS_WRITE)
def test_what_editors_write_is_drawn(editor):
    assert np.array_equal(drawn(restyled(*AS_EDITORS_WRITE[editor])), drawn(known_maze.svg()))


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [
        *(("Shift_JIS", "shift_jis"), ("cp932", "cp932"), ("GB2312", "gb2312"), ("latin-1", "latin-1")),
        *(("UTF-16", "utf-16"), ("UTF-16", "utf-8")),
    ],
)
def test_svg_is_read_in_its_own_encoding(declared, encoding):
    text = restyled('class="迷路"', "<style>.\\8ff7\\8def{stroke:black;stroke-width:3}</style>")
    data = f'<?xml version="1.0" encoding="{declared}"?>{text}'.encode(encoding, "xmlcharrefreplace")
    assert np.array_equal(identify(data).read_page(zoom=0.2).pixels, drawn(known_maze.svg()))


def test_embedded_pictures_that_resvg_cannot_draw_itself_are_drawn(put):
    Image.new("RGB", (8, 8), "red").save("red.bmp")
    inner = b'<svg viewBox="0 0 9 9"><rect width="9" height="9" fill="rgb(255 0 0 / 100%)"/></svg>'
    for link in (data_url("bmp", Path("red.bmp").read_bytes()), data_url("svg+xml", inner)):
        put("maze.svg", data=known_maze.svg(f'<image width="99" height="99" href="{link}"/>'))
        assert has_red("maze.svg")


def nested(depth):
    return known_maze.svg("</g>" * depth).replace("<path", "<g>" * depth + "<path")


def test_deep_groups_are_drawn_up_to_the_limit():
    assert np.array_equal(drawn(nested(MAX_SVG_DEPTH - 1)), drawn(known_maze.svg()))
    for depth in (MAX_SVG_DEPTH, 20_000):
        with pytest.raises(ReadError, match="nested over the limit"):
            drawn(nested(depth))


def test_too_many_clones_are_not_called_damage():
    chain = "".join(f'<use id="c{number + 1}" href="#c{number}"/>' for number in range(600))
    with pytest.raises(ReadError, match=r"over the limit .* clones"):
        drawn(known_maze.svg(f'<path id="c0"/>{chain}'))


@pytest.mark.parametrize(
    ("effect", "count", "is_drawn"),
    [
        ('<feDropShadow dx="4" dy="4" stdDeviation="0"/>', 1, True),
        ('<feDropShadow dx="4" dy="4" stdDeviation="0"/>', 9, False),
        ('<feOffset dx="4"/><feMerge><feMergeNode/><feMergeNode in="SourceGraphic"/></feMerge>', 9, False),
        ('<feOffset dx="4"/>', 9, True),
    ],
)
def test_of_all_filters_only_shadows_on_many_shapes_are_left_out(effect, count, is_drawn):
    shapes = '<rect x="9" y="9" width="20" height="20" filter="url(#f)"/>' * count
    filtered = drawn(known_maze.svg(f'<filter id="f">{effect}</filter>{shapes}'))
    plain = drawn(known_maze.svg(shapes.replace('filter="url(#f)"', "")))
    assert np.array_equal(filtered, plain) != is_drawn
