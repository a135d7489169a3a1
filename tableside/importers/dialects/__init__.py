"""What books write besides CommonMark. Each dialect is one file, and only the lists here name it."""

from tableside.importers.dialects import (
    attributes,
    autorefs,
    containers,
    diceroller,
    drawntables,
    homebrewery,
    hugo,
    jekyll,
    mdbook,
    mdx,
    mkdocs,
    obsidian,
    obsidianfences,
    quarto,
    shortcodes,
    snippets,
)

SITES = (mkdocs.read_site, mdbook.read_site, quarto.read_site, hugo.read_site, jekyll.read_site)
"""Each reads a folder's settings into its volume, until one knows the folder."""
EXPANSIONS = (obsidianfences.expand, snippets.expand, mdbook.expand, jekyll.expand, shortcodes.expand)
"""Each fills in text that is Markdown itself: another file, or the content of a fence."""
REWRITES = (
    quarto.rewrite,
    mdx.rewrite,
    mkdocs.rewrite,
    obsidian.rewrite,
    diceroller.rewrite,
    jekyll.rewrite,
    hugo.rewrite,
    shortcodes.rewrite,
    containers.rewrite,
    homebrewery.rewrite,
)
"""Each turns its marks into Markdown and HTML, before the text is parsed."""
PLUGINS = (mkdocs.plugin, drawntables.plugin, obsidian.plugin, diceroller.plugin, attributes.plugin, autorefs.plugin)
"""markdown-it plugins."""
BOOK_PASSES = (obsidian.find_block_ids, diceroller.mark_rolled, autorefs.find_targets)
"""Each settles what one chapter alone cannot tell."""
