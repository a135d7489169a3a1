"""How a new site's workflow gets the very Tableside that made the site."""

import base64
import csv
import hashlib
import io
import json
from importlib.metadata import Distribution, distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

_PACKAGE = Path(__file__).parent.parent


def requirement_files() -> dict[str, bytes]:
    """`requirements.txt`. When Tableside came from this computer, where no workflow can reach, also a copy of it."""
    installed = distribution("tableside")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if origin.get("url", "").startswith("https://") and "vcs_info" in origin:
        vcs = origin["vcs_info"]
        return {"requirements.txt": f"tableside @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}\n".encode()}
    wheel = f"vendor/tableside-{installed.version}-py3-none-any.whl"
    return {"requirements.txt": f"./{wheel}\n".encode(), wheel: _wheel(installed)}


def _wheel(installed: Distribution) -> bytes:
    files = {
        path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes()
        for path in sorted(_PACKAGE.rglob("*"))
        if path.is_file() and not {"__pycache__", "bundled"} & set(path.relative_to(_PACKAGE).parts)
    }
    info = f"tableside-{installed.version}.dist-info"
    for name in ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    record = io.StringIO()
    rows = [(name, f"sha256={_digest(content)}", len(content)) for name, content in files.items()]
    csv.writer(record).writerows([*rows, (f"{info}/RECORD", "", "")])
    wheel = io.BytesIO()
    with ZipFile(wheel, "w", ZIP_DEFLATED) as archive:
        for name, content in (*files.items(), (f"{info}/RECORD", record.getvalue().encode())):
            archive.writestr(name, content)
    return wheel.getvalue()


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
