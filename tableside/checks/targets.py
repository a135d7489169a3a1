"""Whether a link target leads anywhere, worked out from the sources."""

from markdown import Markdown
from selectolax.lexbor import LexborHTMLParser

from tableside.kit.links import Links, Target, element_id
from tableside.render.anchors import keep_letters_in_anchors
from tableside.sources import Project
from tableside.sources.pages.targets import TargetValidator


class Targets(TargetValidator):
    def __init__(self, project: Project, markdown: Markdown) -> None:
        """`markdown` has the site's extensions, since they decide the ids of headings."""
        super().__init__(project, Links(dict.fromkeys(project.pages, ""), project.homes), self._ids_in)
        self._markdown = markdown
        keep_letters_in_anchors(markdown)

    def _ids_in(self, target: str) -> set[str]:
        page = self.project.pages[target]
        tree = LexborHTMLParser(self._markdown.reset().convert(page.body))
        ids = {node.attrs[name] or "" for name in ("id", "name") for node in tree.css(f"[{name}]")}
        for block in page.directives:
            ids.add(element_id(f"{block.kind}:{block.name}"))
            if block.kind == "table" and block.name in self.project.tables:
                rows = self.project.table(block.name).anchors
                ids.update(Target("table", block.name, row).element_id for row in rows)
        return ids
