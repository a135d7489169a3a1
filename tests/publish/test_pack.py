"""What `pack` and the service worker take from a built site."""

import zipfile

import pytest

from tableside.kit.errors import TablesideError
from tableside.publish.offline.service import is_used
from tableside.publish.pack import pack
from tableside.publish.replacing import files_in

PAGE = '<article>Rules</article><script type="module">import "./assets/tableside/js/main.js"</script>'


@pytest.fixture
def site(tmp_path):
    files = {"index.html": PAGE, "old.html": PAGE, "assets/tableside/python/pyodide.asm.wasm": "w" * 30_000}
    for name, text in files.items():
        (tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "site" / name).write_text(text)
    return tmp_path / "site"


def test_the_zip_holds_the_folder_and_the_runtime_is_in_it_once(site, tmp_path):
    with zipfile.ZipFile(pack(site, tmp_path / "rules.v2")) as archive:
        zipped = {name: archive.read(name) for name in archive.namelist()}
    assert archive.filename == str(tmp_path / "rules.v2.zip")
    assert zipped == {
        f"rules.v2/{name}": (tmp_path / "rules.v2" / name).read_bytes() for name in files_in(tmp_path / "rules.v2")
    }
    assert len([content for content in zipped.values() if len(content) >= 30_000]) == 1


def test_packing_again_removes_old_pages_but_not_the_users_files(site, tmp_path):
    out = tmp_path / "out"
    pack(site, out)
    (out / "notes.txt").write_text("mine")
    (site / "old.html").unlink()
    pack(site, out)
    assert sorted(path.name for path in out.iterdir()) == ["assets", "index.html", "notes.txt"]


def test_a_folder_of_other_files_is_refused_untouched(site, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(TablesideError, match="holds other files"):
        pack(site, tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_file_in_place_of_the_folder_is_refused(site, tmp_path):
    (tmp_path / "out").write_text("mine")
    with pytest.raises(TablesideError, match="it is a file"):
        pack(site, tmp_path / "out")


def test_a_site_with_no_home_page_is_refused(site, tmp_path):
    (site / "index.html").unlink()
    with pytest.raises(TablesideError, match=r"docs/index\.md"):
        pack(site, tmp_path / "out")


def test_files_that_hosts_keep_to_themselves_are_not_stored(site):
    kept = ["index.html", "a/b.png", "maps/dungeon.map", "sitemap.xml", "files/README"]
    left = ["CNAME", "_headers", ".nojekyll", "a/.git/config", "404.html", "a/b.min.js.map", "tableside-sw.js"]
    assert [name for name in kept + left if is_used(site, name)] == kept
