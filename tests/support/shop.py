"""A small web application: a form, a cookie login and a WebSocket. It takes its port as its argument."""

import base64
import hashlib
import os
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs

FORM = """<h1>Sign in</h1>
<form method="post" action="/login">
  <label>Name <input name="name" autofocus></label>
  <label>Plan <select name="plan"><option>Free</option><option>Team</option></select></label>
  <button>Sign in</button>
</form>
<button id="idle">Do nothing</button> <a href="/help" target="_blank">Help</a>"""
SHARED = {"Access_Control_Allow_Origin": "http://localhost:3000"}
HANDSHAKE = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"


class Shop(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def reply(self, status, html="", **headers):
        body = f"<!doctype html><title>Shop</title><link rel=icon href=data:,>{html}".encode()
        self.send_response(status)
        for name, value in {"Content_Type": "text/html", "Content_Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        fields = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        user = f"{fields['name'][0]}-{fields['plan'][0]}"
        self.reply(303, Location="/home", Set_Cookie=f"user={user}; HttpOnly; SameSite=Lax; Path=/")

    def do_GET(self):
        user, page = self.headers.get("Cookie", "").partition("user=")[2].partition(";")[0], Path("." + self.path)
        if self.path == "/socket":
            self.stream()
        elif self.path == "/home" and user:
            greeting = Path("greeting.txt").read_text() if Path("greeting.txt").exists() else "Welcome"
            self.reply(200, f"<h1>{greeting}, {user}</h1><script>console.error('Signed in as {user}')</script>")
        elif self.path == "/help":
            self.reply(200, f"<h1>Help from {os.environ.get('WHO')} as {self.headers['Host']}</h1>", **SHARED)
        elif page.is_file():
            self.reply(200, page.read_text())
        elif self.path in ("/", "/home"):
            self.reply(200, FORM, X_Frame_Options="DENY")
        else:
            self.reply(404)

    def stream(self):
        """Sends each line of orders.txt once that exists."""
        accept = hashlib.sha1((self.headers["Sec-WebSocket-Key"] + HANDSHAKE).encode()).digest()
        self.send_response(101)
        self.send_header("Upgrade", "websocket")
        self.send_header("Connection", "Upgrade")
        self.send_header("Sec-WebSocket-Accept", base64.b64encode(accept).decode())
        self.end_headers()
        while not Path("orders.txt").exists():
            time.sleep(0.05)
        for line in Path("orders.txt").read_bytes().splitlines():
            self.wfile.write(bytes([0x81, len(line)]) + line)
        self.rfile.read(1)


server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Shop)
print("The shop is open", flush=True)
server.serve_forever()
