"""The Python-Markdown extension: `/// table | name` and the other blocks. It works under any site generator."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.util import AtomicString
from pymdownx.blocks import BlocksExtension, BlocksProcessor
from pymdownx.blocks.block import Block

from tableside.render.calculator import calculator_html
from tableside.render.fight import characters_html, tracker_html
from tableside.render.index import index_html
from tableside.render.screen import screen_html
from tableside.render.table import table_html
from tableside.sources import Project, load_project
from tableside.sources.pages import BLOCKS

_BY_RULESET = {"screen": screen_html, "index": index_html, "tracker": tracker_html, "characters": characters_html}
_projects: dict[tuple[str, str], Project] = {}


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


class TablesideExtension(BlocksExtension):
    """Give it a loaded `project`, or the `root` and `docs_dir` of one to read once for the whole process."""

    def __init__(self, project: Project | None = None, root: str = ".", docs_dir: str = "docs") -> None:
        super().__init__()
        if project is None and (root, docs_dir) not in _projects:
            _projects[root, docs_dir] = load_project(root, docs_dir)
        self.project = project or _projects[root, docs_dir]

    def extendMarkdownBlocks(self, md: Markdown, block_mgr: BlocksProcessor) -> None:
        for name in BLOCKS:
            block_mgr.register(type(name, (_TablesideBlock,), {"NAME": name}), {"project": self.project})


def makeExtension(**settings: Any) -> TablesideExtension:
    return TablesideExtension(**settings)
