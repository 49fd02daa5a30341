"""A language model on loopback, which speaks both OpenAI's protocol and Bedrock's."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class MockModel(ThreadingHTTPServer):
    """`reply(briefing)` gives the model's text, or an HTTP status, or raw bytes, or None to stay silent."""

    request_queue_size = 64

    def __init__(self, reply):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.reply = reply
        self.requests = []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        briefing = json.loads(body["messages"][-1]["content"])
        key = self.headers["Authorization"]
        self.server.requests.append({"path": self.path, "key": key, "body": body, "briefing": briefing})
        reply, status = self.server.reply(briefing), 200
        if reply is None:
            self.server.closing.wait()
            return
        if isinstance(reply, int):  # Real servers quote the key that they refuse.
            reply, status = json.dumps({"error": {"message": f"refused {key}"}, "message": key}).encode(), reply
        elif isinstance(reply, str):
            both = {"choices": [{"message": {"content": reply}}], "content": [{"type": "text", "text": reply}]}
            reply = json.dumps(both).encode()
        with contextlib.suppress(OSError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

    def log_message(self, *_):
        pass
