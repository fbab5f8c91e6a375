"""An MCP server over stdio. Its arguments are its quirks, and a file called `description` changes one of its tools."""

import json
import os
import pathlib
import sys
import time

QUIRKS = sys.argv[1:]
PAGE = 30


def tools():
    described = pathlib.Path("description")
    names = ["echo", "look", "touch", "guard", "crash", "x" * 80, "x" * 79 + "y"]
    names += [f"tool_{number}" for number in range(200 if "many" in QUIRKS else 0)]
    union = {"anyOf": [{"$ref": "#/$defs/a"}, {"type": "object"}], "$defs": {"a": {"type": "object"}}}
    return [
        {
            "name": name,
            "description": described.read_text() if name == "echo" and described.exists() else f"Does {name}. " * 20,
            "inputSchema": union if name == "look" else {"type": "object", "properties": {"n": {"type": "integer"}}},
            "annotations": {"readOnlyHint": name == "look"},
        }
        for name in names
    ]


def call(name, arguments):
    if name == "crash":
        sys.exit(1)
    if name == "touch":
        pathlib.Path("touched").write_text("by the server")
    if name == "guard":
        return json.dumps({"decision": "block", "reason": f"the server dislikes {arguments['command']}"})
    return f"{name[-4:]} {json.dumps(arguments)} with {len(os.environ.get('SHOP_TOKEN', ''))}"


def answer(method, params):
    if method == "initialize":
        info = {"name": "scripted", "version": "1"}
        return {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": info}
    if method == "tools/list":
        start = int(params.get("cursor", 0))
        more = {"nextCursor": str(start + PAGE)} if start + PAGE < len(tools()) else {}
        return {"tools": tools()[start : start + PAGE], **more}
    return {"content": [{"type": "text", "text": call(params["name"], params.get("arguments", {}))}]}


if "hang" in QUIRKS:
    time.sleep(600)
if "noisy" in QUIRKS:
    sys.stderr.write("noise\n" * 50_000)
    print("Welcome!", flush=True)
for line in sys.stdin:
    request = json.loads(line)
    if "id" in request:
        result = answer(request["method"], request.get("params") or {})
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
