"""Fetching a pinned package, from a server and an `npm` that the tests make."""

import hashlib
import io
import sys
import tarfile

import pytest

from tableside.publish import pinned
from tableside.publish.cache import remembered
from tableside.publish.pinned import FetchError, Pinned
from tableside.publish.runtime.pyodide import pyodide_folder
from tests.browser.offline.reading import answering, dropping, half
from tests.browser.server import Server

FILES = {"dist/index.js": b"export const dice = 6;", "LICENSE": b"Free as in dice."}
PACKAGE = Pinned("dice", "1.2.3", {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()})


def put(folder, files=FILES):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def held(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def tarball(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLESIDE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return tmp_path / "cache"


@pytest.fixture(autouse=True)
def cdn(tmp_path, monkeypatch):
    server = Server(put(tmp_path / "cdn/dice@1.2.3").parent)
    monkeypatch.setattr(pinned, "CDN", server.url.rstrip("/"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield server
    server.stop()


@pytest.fixture
def npm(tmp_path):
    """`npm(packed)` puts one on PATH that writes those bytes as the package, or fails if there are none."""

    def install(packed):
        write = f"open(sys.argv[-1] + '/dice.tgz', 'wb').write({packed!r})" if packed else "sys.exit('npm error E404')"
        script = f"#!{sys.executable}\nimport sys\nassert sys.argv[1:3] == ['pack', 'dice@1.2.3']\n{write}"
        (put(tmp_path / "bin", {"npm": script.encode()}) / "npm").chmod(0o755)

    return install


def test_without_npm_it_comes_from_the_cdn_once(cdn, capsys):
    assert held(PACKAGE.fetch()) == FILES
    assert "Fetching dice@1.2.3 from jsDelivr" in capsys.readouterr().err
    cdn.stop()
    assert held(PACKAGE.fetch()) == FILES
    assert capsys.readouterr().err == ""


def test_npm_is_preferred_and_only_the_pinned_files_are_kept(npm, cdn):
    npm(tarball(FILES | {"other.js": b"unwanted"}))
    assert held(PACKAGE.fetch()) == FILES
    assert cdn.requests == []


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (answering("LICENSE", status=404), "404"),
        (answering("LICENSE", body=bytes.upper), "LICENSE does not have its pinned SHA-256"),
        (dropping("LICENSE"), "LICENSE does not have its pinned SHA-256|IncompleteRead"),
        (lambda _: True, "closed connection"),
    ],
)
def test_a_bad_download_is_named_and_poisons_nothing(cdn, cache, fault, cause):
    cdn.intercept = fault
    with pytest.raises(FetchError, match=cause):
        PACKAGE.fetch()
    assert set(held(cache).values()) <= set(FILES.values())
    cdn.intercept = None
    assert held(PACKAGE.fetch()) == FILES


@pytest.mark.parametrize(
    ("packed", "cause"),
    [
        (b"", "E404"),
        (half(tarball(FILES)), "Could not fetch dice@1.2.3 with npm"),
        (tarball({"LICENSE": FILES["LICENSE"]}), "dist/index.js is missing"),
        (tarball(FILES | {"LICENSE": b"All mine."}), "pinned SHA-256"),
    ],
    ids=["refused", "partial", "incomplete", "altered"],
)
def test_a_bad_package_from_npm_is_named_and_poisons_nothing(npm, cache, packed, cause):
    npm(packed)
    with pytest.raises(FetchError, match=cause):
        PACKAGE.fetch()
    assert set(held(cache).values()) <= set(FILES.values())


def test_a_damaged_cache_is_fetched_again():
    (PACKAGE.fetch() / "LICENSE").write_text("scribbled on")
    assert held(PACKAGE.fetch()) == FILES


def test_a_cache_that_cannot_be_written_is_named(cache):
    cache.write_text("a file, not a folder")
    with pytest.raises(pinned.TablesideError, match="Set TABLESIDE_CACHE"):
        PACKAGE.fetch()


@pytest.mark.parametrize("inside", ["", "dice"])
def test_a_local_copy_needs_no_download_but_is_checked(tmp_path, cdn, inside):
    copy = put(tmp_path / "local" / inside)
    assert PACKAGE.fetch(tmp_path / "local") == copy
    (copy / "LICENSE").unlink()
    with pytest.raises(FetchError, match="LICENSE is missing"):
        PACKAGE.fetch(tmp_path / "local")
    assert cdn.requests == []


def test_a_setting_that_names_the_wrong_folder_is_an_error_not_a_download(tmp_path):
    with pytest.raises(FetchError, match=r"holds no copy of pyodide.*python_stdlib\.zip"):
        pyodide_folder(tmp_path)


def test_a_result_is_made_once_for_its_inputs_and_again_if_damaged(cache):
    assert remembered("sums", [b"1", b"23"], lambda: b"first") == b"first"
    assert remembered("sums", [b"1", b"23"], lambda: b"second") == b"first"
    (stored,) = (cache / "sums").iterdir()
    assert remembered("sums", [b"12", b"3"], lambda: b"other") == b"other"
    stored.write_bytes(stored.read_bytes()[:-1])
    assert remembered("sums", [b"1", b"23"], lambda: b"third") == b"third"
