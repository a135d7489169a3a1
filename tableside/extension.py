"""The Python-Markdown extension: `/// table | name` and the other blocks. It works under any site generator."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString
from pymdownx.blocks import BlocksExtension, BlocksProcessor
from pymdownx.blocks.block import Block, type_any

from tableside.kit.html.markup import escape
from tableside.kit.links import SCHEME, Target
from tableside.kit.tables import ruling_id
from tableside.render.anchors import keep_letters_in_anchors
from tableside.render.calculator import calculator_html
from tableside.render.cells import cell_html
from tableside.render.fight import characters_html, tracker_html
from tableside.render.index import index_html
from tableside.render.screen import screen_html
from tableside.render.table import table_html
from tableside.sources import Project
from tableside.sources.pages.blocks import BLOCKS
from tableside.sources.pages.comments import without_comments
from tableside.sources.pages.examples import PLACEHOLDER, Example, names_calculator, run_example
from tableside.sources.privacy import load_published
from tableside.sources.tables.rulings import rule_in_force, ruling_row

_BY_RULESET = {"screen": screen_html, "index": index_html, "tracker": tracker_html, "characters": characters_html}
_load_once = lru_cache(maxsize=1)(load_published)


class _TablesideBlock(Block):
    ARGUMENT = None

    def on_create(self, parent: Element) -> Element:
        project: Project = self.config["project"]
        name = (self.argument or "").strip()
        project.require(self.NAME, name)
        earlier = self.tracker.get(name, 0)
        self.tracker[name] = earlier + 1
        if self.NAME == "table":
            html = table_html(project, name, anchored=not earlier)
        elif self.NAME == "calculator":
            html = calculator_html(project, name, prefix=f"copy{earlier}-" if earlier else "")
        else:
            html = _BY_RULESET[self.NAME](project, name)
        element = SubElement(parent, "div")
        element.text = AtomicString(self.md.htmlStash.store(html))
        return element


_BLOCK_CLASSES = [type(name, (_TablesideBlock,), {"NAME": name}) for name in BLOCKS]


class _ExampleBlock(Block):
    """A box whose `{name}`s are figures from one run of a calculator."""

    NAME = "example"
    ARGUMENT = None
    # `type` is accepted because this block takes the place of pymdownx's admonition of the same name.
    OPTIONS = {"title": ("", str), "inputs": (None, type_any), "type": ("", str)}  # noqa: RUF012

    def on_create(self, parent: Element) -> Element:
        project: Project = self.config["project"]
        argument, title = (self.argument or "").strip(), self.options["title"]
        self.example: Example | None = None
        if self.options["inputs"] or names_calculator(project, argument):
            self.example = run_example(project, argument, self.options["inputs"] or {})
        else:
            title = title or argument
        box = SubElement(parent, "div", {"class": "ts-example"})
        if self.example and self.example.differs:
            box.set("data-differs", json.dumps(self.example.differs))
        SubElement(box, "p", {"class": "ts-example-title"}).text = title or "Example"
        return box

    def on_end(self, block: Element) -> None:
        if not (example := self.example):
            return

        def filled(text: str | None) -> str | None:
            if not text or isinstance(text, AtomicString):
                return text
            return PLACEHOLDER.sub(lambda match: self.md.htmlStash.store(escape(example.figure(match[1]))), text)

        for element in block.iter():
            element.text, element.tail = filled(element.text), filled(element.tail)
        if example.target.whole in self.config["project"].homes:
            footer = SubElement(block, "p", {"class": "ts-example-link", "data-search-exclude": ""})
            SubElement(footer, "a", href=f"{SCHEME}{example.target}").text = "Try it in the calculator"


class _RulingLinks(Treeprocessor):
    """`[](ruling:house/ties)` becomes the rule in force, and a mark that leads to the ruling."""

    def __init__(self, md: Markdown, project: Project) -> None:
        super().__init__(md)
        self.project = project

    def run(self, root: Element) -> None:
        for link in list(root.iter("a")):
            ruling = Target.ruling_in_href(link.get("href", ""))
            if ruling is None:
                continue
            row, is_worded = ruling_row(self.project, ruling), bool(link.text or len(link))
            # A reader's house rule replaces the sentence, or is put after the author's own words.
            words = Element("span", {"data-by-ruling" if is_worded else "data-in-force": ruling_id(row)})
            words.text = (
                link.text if is_worded else self.md.htmlStash.store(cell_html(rule_in_force(self.project, ruling)))
            )
            words.extend(link)
            link.tag, link.attrib, link.text, link[:] = "span", {"class": "ts-in-force"}, None, [words]
            label = f"Ruling: {row.name.replace('-', ' ')}"
            SubElement(link, "a", {"class": "ts-ruling", "href": f"{SCHEME}{ruling}", "aria-label": label})


class _EmptyComments(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return without_comments("\n".join(lines)).split("\n")


class TablesideExtension(BlocksExtension):
    """Give it a loaded `project`, or the `root` and `docs_dir` of one to read without its `private` pages.

    A generator makes the extension anew for each page. With `one_build`, the process is known to end with its build,
    so that the project cannot go stale, and it is read only for the first page.
    """

    def __init__(
        self,
        project: Project | None = None,
        root: str = ".",
        docs_dir: str = "docs",
        one_build: bool = False,
        private: Sequence[str] = (),
    ) -> None:
        super().__init__()
        load = _load_once if one_build else load_published
        self.project = project or load(root, docs_dir, tuple(private))[0]

    def extendMarkdownBlocks(self, md: Markdown, block_mgr: BlocksProcessor) -> None:
        for block in _BLOCK_CLASSES:
            block_mgr.register(block, {"project": self.project})
        block_mgr.blocks.pop(_ExampleBlock.NAME, None)
        block_mgr.register(_ExampleBlock, {"project": self.project})
        # After snippets are filled in, which has priority 32, and before code is set aside.
        md.preprocessors.register(_EmptyComments(md), "tableside-comments", 31.5)
        # After inline Markdown has made the links, which has priority 20.
        md.treeprocessors.register(_RulingLinks(md, self.project), "tableside-rulings", 15)
        keep_letters_in_anchors(md)


def makeExtension(**settings: Any) -> TablesideExtension:
    return TablesideExtension(**settings)
