"""The passes that add Tableside's scripts and dock to the theme's page."""

from tableside.kit.html.markup import escape
from tableside.kit.links import ASSETS
from tableside.publish.assets import WEB
from tableside.publish.document import Document, ancestors, append_html, insert_html_after, insert_html_before, text_of
from tableside.publish.offline import head_html, head_start_html

_ICONS = {
    "Contents": "M4 6h16M4 12h16M4 18h16",
    "Search": "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 21 21",
    "Tray": "M3 14v5h18v-5M12 4v10M7 9h10",
    "Screen": "M3 7l6-2h6l6 2v13l-6-2H9l-6 2zM9 5v13M15 5v13",
    "Fight": "M4 4l13 13M20 4 7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
}
_LETTERS_IN_A_LINE = 30
"""Of code, on a phone."""
# early.js imports the first two. Named here, all three are fetched at once.
_SCRIPTS = ("site", "python/python", "python/early", "main")
# Where storage is blocked, Material's own storage helpers throw and stop its script.
_BLOCKED_STORAGE = "<script>try{localStorage}catch{__md_get=__md_set=()=>null}</script>"
# With scripts, the dock's Contents takes the place of Material's drawer. Material would give out this class only at the
# end of the page, and so have all its styles worked out again.
_HAS_SCRIPTS = '<script>document.documentElement.classList.replace("no-js","js")</script>'
_DEVICE_THEME = f"<script>{(WEB / 'classic/theme.js').read_text('utf-8')}</script>"


def mark_article(document: Document) -> None:
    """Tell the scripts which page this is, and whose."""
    if document.article is not None:
        document.article.attrs["data-page"] = document.page.source.target
        document.article.attrs["data-ruleset"] = document.page.source.ruleset


def add_scripts(document: Document) -> None:
    append_html(document.head, _BLOCKED_STORAGE + _HAS_SCRIPTS + head_html(document.page))
    # A script that follows a stylesheet waits for it.
    insert_html_before(document.head.css("link[rel=stylesheet]")[0], head_start_html(document.page))
    # Named by `src`, the modules would be fetched at once, and hold up the first paint.
    folder = f"{document.page.root}{ASSETS}/js"
    append_html(
        document.body, "".join(f'<script type="module">import "{folder}/{name}.js"</script>' for name in _SCRIPTS)
    )


def follow_device_theme(document: Document) -> None:
    """A palette with Material's own automatic option needs no help."""
    for palette in document.in_header("form[data-md-component=palette]"):
        if not palette.css('[data-md-color-media="(prefers-color-scheme)"]'):
            insert_html_after(palette, _DEVICE_THEME)


def add_dock(document: Document) -> None:
    """The tools that are always under the thumb."""
    links, source = document.site.links, document.page.source
    trackers = [f"tracker:{source.ruleset}"]
    if links.homes.get("screen:") == source.target:
        # The reader's own screen is in no ruleset. A script points this link at the game in play.
        trackers += [block for block in links.homes if block.startswith("tracker:")]
    tools = [
        f'<button type="button" data-dock="{label.lower()}">{_face(label)}</button>'
        for label in ("Contents", "Search", "Tray")
    ]
    for label, blocks in (("Screen", ["screen:", f"screen:{source.ruleset}"]), ("Fight", trackers)):
        homes = [links.homes[block] for block in blocks if block in links.homes]
        if homes:
            address = escape(document.page.root + links.pages[homes[0]])
            tools.append(f'<a href="{address}" data-dock="{label.lower()}">{_face(label)}</a>')
    if main := document.first("main"):
        insert_html_after(main, f'<nav class="ts-dock" aria-label="Table tools">{"".join(tools)}</nav>')


def _face(label: str) -> str:
    return f'<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{_ICONS[label]}"/></svg><span>{label}</span>'


def add_resume_place(document: Document) -> None:
    """Under the title of the home page and of a ruleset's first page, a script lists the fights in progress."""
    article, source = document.article, document.page.source
    if article is None or source.target not in ("", source.ruleset) or article.css_first("[data-resume]"):
        return
    place = "<div data-resume></div>"
    title = article.css_first("h1")
    if title is None:
        append_html(article, place)
        return
    outwards = [title, *ancestors(title)]
    depth = [node.tag for node in outwards].index("article")
    insert_html_after(outwards[depth - 1], place)


def keep_code_words_whole(document: Document) -> None:
    """A browser would break `--no-strict` at its hyphens, and no style forbids only that."""
    for code in document.select("article :not(pre) > code:not(:has(*), .ts-table *, form *)", needing=b"<code"):
        text = code.text()
        if "-" in text:
            code.inner_html = " ".join(map(_unbroken, text.split(" ")))


def _unbroken(word: str) -> str:
    if "-" in word and len(word) <= _LETTERS_IN_A_LINE:
        return f'<span class="ts-word">{escape(word)}</span>'
    return escape(word)


def mark_code_tables(document: Document) -> None:
    """A table of two columns, with code in each row of the first, is a list of definitions."""
    for table in document.select("article table:not([class], :has(th:nth-child(3)))", needing=b"<code"):
        names = table.css("td:first-child")
        if names and all(name.css_first("code") is not None for name in names):
            table.attrs["data-defines-code"] = ""


def name_ruleset_in_header(document: Document) -> None:
    """Rulesets share page titles, and a phone shows no menu, so the header says whose numbers these are."""
    rulesets, ruleset = document.site.project.rulesets, document.page.source.ruleset
    if ruleset and len(rulesets) > 1:
        name = rulesets[ruleset].short
        for site_name in document.in_header(".md-header__topic:first-child > .md-ellipsis"):
            site_name.inner_html = escape(name)
        for title in document.in_header("[data-md-component=header-topic] > .md-ellipsis"):
            title.inner_html = escape(f"{name} · {text_of(title)}")


def stop_repository_requests(document: Document) -> None:
    """Given a repository, Material asks its host for a star count. The link works without that."""
    for link in document.select("[data-md-component=source]", needing=b"md-source"):
        del link.attrs["data-md-component"]
