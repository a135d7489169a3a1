"""A build or a pack replaces only what Tableside wrote, and does so whole or not at all."""

import errno
import itertools
import json
import os
import shutil
import threading
import zipfile
from pathlib import Path

import pytest

from tableside.kit.errors import TablesideError
from tableside.publish.pack import pack
from tableside.staging import LISTING, Stage

FIRST = {"index.html": "one", "old/index.html": "old", "assets/tableside/js/main.js": "one"}
SECOND = {"index.html": "two", "new/index.html": "new", "assets/tableside/js/main.js": "two"}
MINE = {"notes.txt": "mine", "old/map.png": "mine", "assets/tableside/js/mine.js": "mine", ".git/HEAD": "mine"}


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def held(folder):
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_text() for name, path in files.items() if name != LISTING}


@pytest.fixture
def site(tmp_path):
    return tmp_path / "www"


@pytest.fixture
def build(site, tmp_path):
    def run(files, into=site):
        stage = Stage(into, tmp_path / "project")
        try:
            put(stage.folder, files)
            stage.commit()
        finally:
            stage.discard()

    return run


def test_a_build_removes_its_own_old_files_and_no_others(build, site):
    build(FIRST | {"gone/index.html": "gone"})
    put(site, MINE)
    build(SECOND)
    assert held(site) == SECOND | MINE
    assert not (site / "gone").exists()


def test_an_authors_link_and_empty_folder_stay_among_built_files(build, site, tmp_path):
    build(FIRST)
    (site / "old/maps").symlink_to(put(tmp_path / "maps", {"cave.png": "mine"}))
    (site / "assets/tableside/drafts").mkdir()
    build(SECOND)
    assert (site / "old/maps/cave.png").read_text() == "mine"
    assert (site / "assets/tableside/drafts").is_dir()


@pytest.mark.parametrize("folder", ["www", "project/site", "project/homepage"])
def test_someone_elses_home_page_is_never_replaced(build, tmp_path, folder):
    theirs = {"index.html": "mine", "404.html": "mine", "photo.jpg": "mine"}
    with pytest.raises(TablesideError, match=r"not a site|index\.html is in the way"):
        build(FIRST, put(tmp_path / folder, theirs))
    assert held(tmp_path / folder) == theirs


@pytest.mark.parametrize("name", ["new/index.html", "new", "new/index.html/a.txt"])
def test_an_authors_file_in_the_way_stops_the_build_and_changes_nothing(build, site, name):
    build(FIRST)
    put(site, {name: "mine"})
    with pytest.raises(TablesideError, match="is in the way"):
        build(SECOND)
    assert held(site) == FIRST | {name: "mine"}


def test_an_authors_copy_of_a_built_file_stays_theirs(build, site):
    build(FIRST)
    theirs = {"CNAME": "rules.example", ".nojekyll": "\n"}
    put(site, theirs)
    build(FIRST | {"CNAME": "rules.example", ".nojekyll": ""})
    build(SECOND)
    assert held(site) == SECOND | theirs


def test_nothing_outside_the_site_is_removed_through_a_link_or_an_edited_listing(build, site, tmp_path):
    build(FIRST)
    shutil.rmtree(site / "old")
    (site / "old").symlink_to(put(tmp_path / "elsewhere", {"index.html": "mine", "a.txt": "mine"}))
    with (site / LISTING).open("a") as listing:
        listing.write(f"\n../elsewhere/a.txt\n{tmp_path}/elsewhere/index.html")
    build(SECOND)
    assert held(tmp_path / "elsewhere") == {"index.html": "mine", "a.txt": "mine"}


def test_a_site_from_the_first_release_is_ours(build, site):
    script = f"const SITE = {json.dumps({'files': dict.fromkeys(FIRST, 'hash')}, indent=0)};\nconst worker = self;"
    unlisted = ["404.html", "sitemap.xml.gz", "CNAME", "assets/javascripts/lunr/a.js", "assets/stylesheets/a.css.map"]
    put(site, FIRST | MINE | dict.fromkeys(unlisted, "one") | {"tableside-sw.js": script})
    build(SECOND | {"CNAME": "two"})
    assert held(site) == SECOND | MINE | {"CNAME": "two"}


def test_only_the_projects_own_plain_mkdocs_site_is_built_over(build, site, tmp_path):
    plain = {"index.html": "plain", "404.html": '<meta name="generator" content="mkdocs-1.6.1">'}
    build(FIRST, put(tmp_path / "project/public", plain))
    assert held(tmp_path / "project/public") == plain | FIRST
    with pytest.raises(TablesideError, match="not a site built by Tableside"):
        build(FIRST, put(site, plain))


def test_a_second_build_waits_for_the_first(build, site, tmp_path):
    first = Stage(site, tmp_path / "project")
    put(first.folder, FIRST)
    second = threading.Thread(target=build, args=[SECOND])
    second.start()
    second.join(0.2)
    assert second.is_alive()
    assert held(first.folder) == FIRST
    first.commit()
    second.join()
    assert held(site) == SECOND


@pytest.mark.parametrize("lasting", [False, True], ids=["once", "from then on"])
@pytest.mark.parametrize("mine", [MINE, {}], ids=["among an author's files", "alone"])
def test_whichever_rename_fails_the_last_good_site_comes_back(build, site, tmp_path, monkeypatch, lasting, mine):
    build(FIRST)
    put(site, mine)
    rename = os.rename
    for failing in itertools.count():
        calls = itertools.count()

        def flaky(source, destination, failing=failing, calls=calls):
            call = next(calls)
            if call == failing or (lasting and call > failing):
                raise PermissionError(errno.EACCES, "In use", str(source), None, str(destination))
            return rename(source, destination)

        with monkeypatch.context() as patched:
            patched.setattr(os, "rename", flaky)
            try:
                build(SECOND)
                break
            except TablesideError as error:
                assert "In use" in str(error)
        if lasting:
            Stage(site, tmp_path / "project").discard()  # A later build, which fails for its own reasons.
        assert held(site) == FIRST | mine
    assert failing > len(FIRST) + len(SECOND)
    assert held(site) == SECOND | mine


def test_a_full_disk_names_the_file_being_written(site, tmp_path):
    stage = Stage(site, tmp_path / "project")
    error = OSError(errno.ENOSPC, "No space left", "docs/map.png", None, str(stage.folder / "map.png"))
    stage.discard()
    assert str(stage.explain(error)).startswith(f"Cannot write {site / 'map.png'}: No space left")
    assert not site.exists()


@pytest.fixture
def built(tmp_path):
    return put(tmp_path / "built", FIRST)


def test_a_pack_replaces_only_its_own_zip(built, tmp_path):
    archive = pack(built, tmp_path / "usb")
    pack(built, tmp_path / "usb")
    with zipfile.ZipFile(archive, "a") as added:
        added.writestr("usb/notes.txt", "mine")
    for theirs in (archive.read_bytes(), b"not a zip"):
        archive.write_bytes(theirs)
        with pytest.raises(TablesideError, match=r"usb\.zip is not as Tableside wrote it"):
            pack(built, tmp_path / "usb")
        assert archive.read_bytes() == theirs


@pytest.mark.parametrize("writer", [(Path, "write_bytes"), (zipfile.ZipFile, "write")], ids=["folder", "zip"])
def test_a_pack_that_fills_the_disk_leaves_nothing_in_the_way_of_the_next(built, tmp_path, monkeypatch, writer):
    write, calls = getattr(*writer), itertools.count()

    def until_full(*arguments):
        if next(calls):
            raise OSError(errno.ENOSPC, "No space left")
        return write(*arguments)

    with monkeypatch.context() as patched:
        patched.setattr(*writer, until_full)
        with pytest.raises(TablesideError, match="No space left"):
            pack(built, tmp_path / "usb")
    assert list(tmp_path.iterdir()) == [built]
    assert pack(built, tmp_path / "usb").is_file()


def test_a_file_whose_name_changed_case_stays_on_a_disk_that_ignores_case(build, site, monkeypatch):
    """Such a disk is played by two links to one file, which leave together."""
    build({"Map.png": "pixels"})
    os.link(site / "Map.png", site / "map.png")
    rename = os.rename

    def rename_both(source, destination):
        rename(source, destination)
        if Path(source) == site / "Map.png":
            (site / "map.png").unlink()

    monkeypatch.setattr(os, "rename", rename_both)
    build({"map.png": "pixels"})
    assert held(site) == {"map.png": "pixels"}
