"""Word files and web pages, the formats that are refused, encodings, and the limits."""

import io
import os
import re
import sys
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from selectolax.lexbor import LexborHTMLParser

from tableside.importers.reading import folder as book_folder
from tests.authoring.imported import import_files

OFFICE = "http://schemas.openxmlformats.org"
SPACES = (
    f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:m="{OFFICE}/officeDocument/2006/math" '
    f'xmlns:r="{OFFICE}/officeDocument/2006/relationships" xmlns:v="urn:schemas-microsoft-com:vml"'
)
ALIASES = "---\na0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)) + "---\n"


def text(words, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{words}</w:t></w:r>'


def paragraph(content, style="", listed=0):
    properties = f'<w:pStyle w:val="{style}"/>' if style else ""
    properties += f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{listed}"/></w:numPr>' if listed else ""
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else text(content)}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def word_file(body, **parts):
    def style(id, name, rest=""):
        return f'<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{name}"/>{rest}</w:style>'

    def numbers(id, kind, start):
        level = f'<w:start w:val="{start}"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="%1."/>'
        kind = f'<w:abstractNum w:abstractNumId="{id}"><w:lvl w:ilvl="0">{level}</w:lvl></w:abstractNum>'
        return f'{kind}<w:num w:numId="{id}"><w:abstractNumId w:val="{id}"/></w:num>'

    parts |= {
        "document": f"<w:body>{body}</w:body>",
        "styles": style("Titel", "Title")
        + style("berschrift1", "heading 1")
        + style("Mine", "Mine", '<w:basedOn w:val="berschrift1"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr>')
        + style("Unseen", "Unseen", "<w:rPr><w:vanish/></w:rPr>")
        + style("Plot", "Plot", '<w:basedOn w:val="Unseen"/>'),
        "numbering": numbers(1, "decimal", 1) + numbers(2, "upperLetter", 2) + numbers(3, "bullet", 1),
    }
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {SPACES}>{content}</w:{name}>")
        archive.writestr("word/media/a.png", "pixels")
        archive.writestr(
            "word/_rels/document.xml.rels",
            f'<Relationships xmlns="{OFFICE}/package/2006/relationships">'
            '<Relationship Id="a" Type="image" Target="media/a.png"/>'
            '<Relationship Id="b" Type="hyperlink" Target="javascript:alert(1)"/></Relationships>',
        )
    return data.getvalue()


def html_of(result):
    return LexborHTMLParser(re.sub(r'<span id=".*?</span>|\n', "", result.pages["index.md"])).body.inner_html


def test_a_word_file(run, home):
    half = "<m:oMath><m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>"
    body = [
        paragraph("Lantern", "Titel"),
        paragraph("Travel", "berschrift1"),
        paragraph(text("Go f") + text("ar", "<w:b/>") + '<w:r><w:footnoteReference w:id="2"/></w:r>'),
        *(paragraph(words, listed=1) for words in ("Pack", "Walk")),
        paragraph(f"<w:fldSimple>{text('Speed ')}</w:fldSimple>{half}"),
        paragraph("Camp", listed=1),
        paragraph("Choices", "Mine"),
        *(paragraph(words, listed=2) for words in ("Flee", "Talk")),
        paragraph(f'<w:hyperlink r:id="b">{text("&lt;script&gt;")}</w:hyperlink>', listed=3),
        table(("Pace", "Miles"), ("Slow", "18")),
        table(("A box",)),
        paragraph('<w:r><w:pict><v:shape><v:imagedata r:id="a"/></v:shape></w:pict></w:r>'),
    ]
    notes = f'<w:footnote w:id="2">{paragraph("By day.")}</w:footnote>'
    data = word_file("".join(body), footnotes=notes, header=paragraph("Second draft"))
    result = import_files(run, {"a.docx": data}, path="book/a.docx")
    assert re.sub("</?a\\b.*?>|<!-- -->", "", html_of(result)) == (
        "<h1>Lantern</h1><h2>Travel</h2><p>Go f<strong>ar</strong><sup>[1]</sup></p><ol><li>Pack</li><li>Walk</li></ol>"
        "<p>Speed 1/2</p><p>3. Camp</p><h3>Choices</h3><p>B. Flee</p><p>C. Talk</p><ul><li>&lt;script&gt;</li></ul>"
        '<blockquote><p>A box</p></blockquote><p><img alt="" src="images/picture.png"></p><ol><li>By day. ↑</li></ol>'
    )
    assert "javascript" not in result.stored
    assert result.tables == {"choices": "Pace,Miles\nSlow,18\n"}
    assert 'A header is left out: "Second draft".' in result.report
    assert "Not carried over" not in result.report


@pytest.mark.parametrize("flags", [(), ("--include-private",)])
def test_what_word_hides_is_private(run, home, flags):
    body = [
        paragraph(text("Open ") + text("SECRET1", "<w:vanish/>") + text("too", '<w:vanish w:val="0"/>')),
        paragraph(text("SECRET2") + '<w:r><w:footnoteReference w:id="2"/></w:r>', "Plot"),
        paragraph(f"<w:del><w:r><w:delText>SECRET4</w:delText></w:r></w:del><w:ins>{text('New')}</w:ins>"),
        paragraph(text("Noted") + '<w:r><w:commentReference w:id="0"/></w:r>'),
    ]
    data = word_file(
        "".join(body),
        footnotes=f'<w:footnote w:id="2">{paragraph("SECRET3")}</w:footnote>',
        comments=f'<w:comment w:id="0">{paragraph("SECRET5")}</w:comment>',
    )
    result = import_files(run, {"a.docx": data}, *flags, path="book/a.docx")
    assert len(set(re.findall(r"SECRET\d", result.stored + result.report))) == (5 if flags else 0)
    if not flags:
        assert result.text == "A Open too New Noted"
        found = re.findall(r"a.docx:(\d): warning: (.*)", result.report)
        assert found == [("1", "Hidden text."), ("2", "Hidden text."), ("3", "A deleted change."), ("4", "A comment.")]


def test_word_text_in_the_colour_of_its_ground_is_private(run, home):
    white, dark = '<w:color w:val="FFFFFF"/>', '<w:shd w:val="clear" w:fill="000000"/>'
    body = [
        paragraph(text("Open") + text("Plot", white) + text("Twist", '<w:highlight w:val="black"/>')),
        f"<w:p><w:pPr>{dark}</w:pPr>{text('Banner', white)}{text(' line')}</w:p>",
        f"<w:tbl><w:tr><w:tc><w:tcPr>{dark}</w:tcPr>{paragraph(text('Header', white))}</w:tc></w:tr></w:tbl>",
    ]
    result = import_files(run, {"a.docx": word_file("".join(body))}, path="book/a.docx")
    assert result.text == "A Open Banner line Header"
    assert "a.docx:1: warning: Text in the colour of its ground." in result.report


def test_a_web_page(run, home):
    page = """<!doctype html><meta charset="windows-1250"><title>Site</title><link rel=stylesheet href="a.css">
        <style>.c1{font-weight:700} .lst-kix_a-0>li:before{content:"" counter(lst-ctn,lower-latin) ". "}</style>
        <header><a href="/">Home</a></header><nav>Menu</nav><div class="sidebar"><a href="x">Other page</a></div>
        <main><h1>Luk<a class="headerlink" href="#x">¶</a></h1><script>alert(1)</script>
        <p onclick="alert(1)">Těžký <span class="c1">bow</span> <x-y>of</x-y>
        <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math><aside class="sidebar">A box of rules</aside>
        <ol class="lst-kix_a-0"><li>One<li>Two</ol>
        <p class="plot">SECRET<!-- SECRET --><template>SECRET</template></p><img src="a.png" alt="Map">
        <table><tr><td><h2>Arms</h2><table><tr><td>Arm<td>Cost<tr><td>Axe<td>5</table></table>
        </main><footer>Made with a program</footer>"""
    files = {"a.html": page.encode("cp1250"), "a.css": ".plot{display:none}", "a.png": "pixels"}
    result = import_files(run, files, path="book/a.html")
    assert html_of(result) == (
        "<h1>Luk</h1><p>Těžký <strong>bow</strong> of 1/2</p><p>A box of rules</p><p>a. One</p><p>b. Two</p>"
        '<p><img alt="Map" src="images/a.png"></p><h2>Arms</h2>'
    )
    assert result.tables == {"arms": "Arm,Cost\nAxe,5\n"}
    assert "a.html:8: warning: A part that a style sheet hides." in result.report
    assert 'is left out: "Made with a program".' in result.report
    assert "Not carried over" not in result.report


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", b"%PDF-1.7", "save it as .docx"),
        ("a.md", b"%PDF-1.7", "save it as .docx"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "with no password"),
        ("a.odt", b"PK\x03\x04", "export it as Word (.docx)"),
        ("a.rst", b"Title", "Pandoc"),
        ("a.xyz", b"Title", "Save it as Markdown"),
        ("a.docx", word_file("<w:p>"), "damaged"),
        ("a.docx", word_file(" " * 30_000_001), "30 MB of text"),
        ("a.html", b"<script>write()</script>", "no text of its own"),
        ("a.md", b"|a|b|\n|-|-|\n" + b"|1|2|\n" * 200_001, "the limit is 200,000 rows"),
        ("a.md", ALIASES.encode(), "front matter cannot be read"),
        ("a.md", b">" * 200 + b" a", "nests too deep"),
        ("a.md", "".join(f"{'  ' * depth}- a\n" for depth in range(80)).encode(), "nests too deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(run, home, name, content, message):
    (home / name).write_bytes(content)
    ran = run("import", name)
    assert ran.code == 1
    assert f"{name}:" in ran.err
    assert message in ran.err
    assert not (home / "docs/a").exists()


def test_includes_cannot_unfold_without_limit(run, write):
    for number in range(9):
        write(f"b/{number}.md", f'--8<-- "{number + 1}.md"\n' * 9)
    write("b/9.md", "word " * 20_000)
    assert "includes too much" in run("import", "b/0.md").err


def test_a_folder_past_a_limit_is_refused(run, write, monkeypatch):
    write("deep/" + "a/" * 21 + "a.md", "a")
    assert "the limit is 20 folders" in run("import", "deep").err
    for name in "abc":
        write(f"b/{name}.md", "words")
    for limit, message in (("MAX_TEXT_BYTES", "too much text"), ("MAX_CHAPTERS", "3 files"), ("MAX_FILES", "too many")):
        monkeypatch.setattr(book_folder, limit, 2)
        assert message in run("import", "b").err


def test_the_files_of_a_folder_that_are_not_read_are_named(run, home):
    result = import_files(run, {"a.qmd": "One", "b.mdx": "Two", "c.pdf": "%PDF-", "d.txt": "Four", "e.png": ""})
    assert set(result.pages) == {"index.md", "a.md", "b.md"}
    assert re.findall(r"(\w\.\w+):1: warning", result.report) == ["c.pdf", "d.txt"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_name_that_is_not_utf8_gets_a_message(run, home):
    name = os.fsdecode(b"r\xe8gles.md")
    assert "r\\xe8gles.md:1: warning: This name is not in UTF-8." in import_files(run, {"a.md": "", name: ""}).report
    assert "This name is not in UTF-8." in run("import", f"book/{name}").err


def test_the_encoding_is_taken_from_the_option_or_the_ruleset(run, home, write):
    files = {"a.md": "Těžký".encode("cp1250"), "b.csv": "A,B\nMeč,1".encode("cp1250"), "c.md": "Kůň"}
    assert "There is no encoding" in run("import", "mkdocs.yml", "--encoding", "czech").err
    assert {"Těžký", "Meč,1", "Kůň"} <= set(import_files(run, files, "--encoding", "windows-1250").text.split())
    write("tables/b/ruleset.yml", "encoding: windows-1250")
    result = import_files(run, {"d.md": "Štít těla".encode("cp1250")})
    assert "Štít těla" in result.text
    assert "warning" not in result.report
