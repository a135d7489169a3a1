"""Turns the site that MkDocs or Zensical wrote into a Tableside site. It needs only the finished files."""

from collections.abc import Sequence
from pathlib import Path

from tableside.publish import accents, layout, tables
from tableside.publish.assets import write_assets
from tableside.publish.copied import remove_comments
from tableside.publish.document import Document, Pass
from tableside.publish.entries import Entries
from tableside.publish.fights import write_fights
from tableside.publish.linking import Linker
from tableside.publish.offline import write_offline
from tableside.publish.rulings import write_rulings
from tableside.publish.screen import Screens
from tableside.publish.search import SearchIndex
from tableside.publish.site import Settings, Site, survey
from tableside.publish.styles import Styles
from tableside.publish.tray import write_tray
from tableside.sources import Project

__all__ = ["Settings", "Site", "publish"]


def publish(folder: Path, project: Project, settings: Settings) -> None:
    """Raises ProblemsFound for broken rule links, and TablesideError when the runtime cannot be had."""
    site = survey(folder, project, settings)
    publish_pages(site)
    remove_comments(site)
    write_tray(site)
    write_rulings(site)
    tables.write_rolls(site)
    write_fights(site)
    write_assets(site)
    if project.code.calculators or project.code.trackers or project.code.characters:
        from tableside.publish.runtime import write_runtime  # A site without code does not load its libraries.

        write_runtime(site)
    write_offline(site)


def publish_pages(site: Site) -> None:
    """Parse each page, run the passes over it, and write it with the data that the passes gathered."""
    linker, search, screens, styles = Linker(site), SearchIndex(site), Screens(site), Styles(site)
    entries = Entries(site)
    reading: list[Pass] = [
        entries.mark,
        search.read_sections,
        search.link_terms,
        tables.make_dice_roll,
        screens.cut_sections,
        entries.keep,
        linker.note_ids,
    ]
    finishing: list[Pass] = [
        search.fill_a_to_z,
        search.remove_theme_search,
        screens.fill_cards,
        tables.place_images,
        tables.mark_repeated_titles,
        linker.resolve_links,
        accents.mark_page,
        accents.mark_shelves,
        layout.mark_article,
        styles.link,
        layout.add_scripts,
        layout.follow_device_theme,
        layout.add_dock,
        layout.add_resume_place,
        layout.keep_code_words_whole,
        layout.mark_code_tables,
        layout.name_ruleset_in_header,
        layout.stop_repository_requests,
        styles.note_needs,
        Document.write,
    ]
    # Only the pages that draw on all the others are kept in memory, until those have been read.
    waiting = []
    for page in site.pages:
        document = Document(site, page)
        _run(reading, document)
        if document.is_published:
            styles.note_needs(document)
        elif document.draws_on_others:
            waiting.append(document)
        else:
            _run(finishing, document)
    for document in waiting:
        _run(finishing, document)
    linker.report_broken_links()
    search.write(entries.write())
    screens.write()
    styles.write()


def _run(passes: Sequence[Pass], document: Document) -> None:
    for run in passes:
        run(document)
