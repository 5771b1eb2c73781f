"""Build the calculator as plain files, which any static host can serve.

    python tools/build_site.py FOLDER

It needs Linux and micromamba, and fetches the rest into ~/.cache/pokeq.
"""

import gzip
import json
import sys
from hashlib import sha256
from pathlib import Path

import wasm_engine
from wasm_engine import PACKAGE

WEB = PACKAGE / "web"
POLICY = (
    "default-src 'none'; script-src 'self' blob: 'wasm-unsafe-eval'; style-src 'self'; "
    "img-src 'self'; connect-src 'self' blob:; worker-src 'self' blob:; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'"
)
HEAD = f"""<meta http-equiv="Content-Security-Policy" content="{POLICY}" />
    <meta name="referrer" content="same-origin" />
    <link rel="manifest" href="static/manifest.json" />
    <link rel="apple-touch-icon" href="static/icon.png" />
    <title>"""


def replaced(text: str, old: str, new: str) -> str:
    assert old in text, old
    return text.replace(old, new)


def release_files() -> tuple[dict[str, bytes], list[str]]:
    """The files of a release's own folder, and the paths that a link may have."""
    engine, facts = wasm_engine.engine_files()
    copied = [
        *WEB.glob("static/*.*"),
        *WEB.glob("site/*.*"),
        *PACKAGE.glob("data/orderings-*.npz"),
        PACKAGE / "views/views.css",
    ]
    licences = [f"{name}\n\n{text}" for name, text in wasm_engine.licences().items()]
    return {path.name: path.read_bytes() for path in copied} | {
        "engine.json": json.dumps({path: len(data) for path, data in engine.items()}).encode(),
        # Not named .gz, which some hosts would have the browser unpack.
        "engine.bin": gzip.compress(b"".join(engine.values()), mtime=0),
        "games.json": json.dumps(facts["games"]).encode(),
        # With a mark, since a host may name no encoding.
        "licences.txt": f"\n\n{'=' * 80}\n\n".join(licences).encode("utf-8-sig"),
    }, facts["paths"]


def site_files(release: dict[str, bytes], paths: list[str]) -> dict[str, bytes]:
    """The release in a folder named by its contents, and the pages that point into it."""
    release = dict(sorted(release.items()))
    folder = f"static-{sha256(b''.join([HEAD.encode(), *release.values()])).hexdigest()[:12]}"
    page, offline = (release.pop(name).decode() for name in ("index.html", "offline.js"))
    page = replaced(replaced(page, "<title>", HEAD), 'data-engine="server"', 'data-engine="worker"')

    def page_from(root: str) -> bytes:
        return replaced(page, '"static/', f'"{root}{folder}/').encode()

    # The service worker's copy. Not named .html, which some hosts would redirect.
    release["page.txt"] = page_from("")
    listing = json.dumps({"folder": folder, "files": list(release), "pages": ["", *paths]})
    return {
        **{f"{folder}/{name}": data for name, data in release.items()},
        **{f"{path}/index.html": page_from("../") for path in paths},
        "index.html": page_from(""),
        "offline.js": replaced(offline, '{ folder: "", files: [], pages: [] }', listing).encode(),
    }


def main() -> None:
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    if folder.is_file() or (any(folder.glob("*")) and not (folder / "offline.js").exists()):
        sys.exit(f"{folder} holds something else: name a new folder, or that of an earlier build")
    wasm_engine.check_system()
    print("Fetching Emscripten, Pyodide and numpy", flush=True)
    wasm_engine.download()
    print("Compiling the core", flush=True)
    wasm_engine.compile_core()
    print("Packing", flush=True)
    files = site_files(*release_files())
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    print(f"{folder} has the site: {sum(map(len, files.values())) / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
