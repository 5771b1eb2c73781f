"""A built site under a sub-path, served as `python -m http.server` would."""

import os
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

BUILT_SITE = os.environ.get("POKEQ_SITE") and Path(os.environ["POKEQ_SITE"]).resolve()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, client, host):
        super().__init__(request, client, host, directory=host.folder.parent)

    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.answers(self.path):
            super().do_GET()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """`asked` lists the requests. One that `answers` turns down is cut off, as with no network."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.asked, self.answers = folder, [], lambda _: True
        self.address = f"http://127.0.0.1:{self.server_port}/{folder.name}"

    def handle_error(self, *_):
        """A page that is left hangs up."""


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
