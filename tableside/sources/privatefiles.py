"""The files among the pages that stay out of a site: editors' backups, and the pictures of private pages."""

import posixpath
import re
from collections.abc import Collection, Iterator
from urllib.parse import quote, unquote

from tableside.sources.project import Project

_BACKUP = re.compile(
    r"~$|(^|/)(~\$|#[^/]*#$)"
    r"|\.(bak\d*|backup|bk|bkp|old|orig|rej|save|sw[a-p]|te?mp|autosave|wbk)(\.\w+)?$"
    r"|\.(md|markdown)[^/a-z](?![^/]*\.md$)[^/]*$"
    r"|conflicted copy|\.sync-conflict-|(^|/)(__history|__macosx|nppbackup)/|(^|/)(thumbs\.db|desktop\.ini)$",
    re.IGNORECASE,
)
_ADDRESS = re.compile(
    r"""(?:\]\(|^ *\[[^\]\n]+\]:) *(?:<([^>\n]+)>|([^\n]+?\.\w+)(?=[\s)#?]|$))|= *["']([^"'\n]+)""", re.MULTILINE
)
_MAY_NAME_FILES = (".css", ".js", ".html")


def is_backup(name: str) -> bool:
    """Whether a file is a copy that an editor or a sync program left. It may hold what was since hidden or removed."""
    return bool(_BACKUP.search(name))


def only_privately_used(files: Collection[str], project: Project, whole: Project, settings: str) -> set[str]:
    """Those of `files` to which only private pages, their tables, or comments lead. Paths start at the pages' folder.

    `settings` is the text of the site's own configuration, which may name a logo.
    """
    private = set(_files_named(whole, with_comments=True)).intersection(files)
    if private:
        private -= set(_files_named(project, with_comments=False))
    if not private:
        return set()
    styles = (project.docs / name for name in files if name.endswith(_MAY_NAME_FILES) and name not in private)
    elsewhere = settings + "".join(path.read_text("utf-8", errors="replace") for path in styles if path.is_file())
    return {name for name in private if not any(one in elsewhere for one in _spellings(posixpath.basename(name)))}


def _spellings(name: str) -> tuple[str, str]:
    return name, quote(name)


def _files_named(project: Project, with_comments: bool) -> Iterator[str]:
    """Every path that an address in a page or a cell may mean."""
    for page in project.pages.values():
        text = page.written if with_comments else page.text
        # An address in HTML starts from the page's own address, and one in Markdown from its file.
        yield from _paths(text, page.target, posixpath.dirname(page.target))
    for source in project.tables.values():
        yield from _paths("\n".join(cell for _, cell in source.cells_with("](")), source.ruleset, "")


def _paths(text: str, *folders: str) -> Iterator[str]:
    for found in _ADDRESS.findall(text):
        address = unquote(re.split("[#?]", "".join(found))[0])
        yield from (posixpath.normpath(posixpath.join(folder, address)).lstrip("/") for folder in folders)
