"""An ACP agent that asks to run each prompt's last block as a shell command, and does so if it may."""

import json
import subprocess
import sys
import uuid


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def update(kind, /, **fields):
    send(method="session/update", params={"sessionId": "any", "update": {"sessionUpdate": kind, **fields}})


def turn(blocks):
    command, call = blocks[-1]["text"], {"toolCallId": str(uuid.uuid4())}
    update("plan", entries=[{"content": "Run it", "status": "in_progress", "priority": "high"}])
    update("tool_call", title="Terminal", kind="execute", status="pending", **call)
    options = [{"kind": kind, "optionId": kind, "name": kind} for kind in ("allow_always", "allow_once", "reject_once")]
    asked = {"toolCall": {"rawInput": {"command": command}, **call}, "options": options}
    send(id="ask", method="session/request_permission", params=asked)
    reply = next(message for message in map(json.loads, sys.stdin) if message.get("id") == "ask")
    chosen = reply["result"]["outcome"].get("optionId")
    if chosen == "allow_once":
        ran = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
        update("tool_call_update", status="completed", rawOutput=ran.stdout, **call)
    told = json.dumps([block["text"] for block in blocks[:-1]])
    update("agent_message_chunk", content={"type": "text", "text": f"{chosen}, after {told}"})
    return {"stopReason": "end_turn"}


for line in sys.stdin:
    request = json.loads(line)
    if request["method"] == "initialize":
        abilities = {"loadSession": "loads" in sys.argv}
        send(id=request["id"], result={"protocolVersion": 1, "agentCapabilities": abilities})
    elif request["method"] == "session/prompt":
        send(id=request["id"], result=turn(request["params"]["prompt"]))
    elif "signed-out" in sys.argv:
        send(id=request["id"], error={"code": -32000, "message": "Authentication required"})
    elif "id" in request:
        update("agent_message_chunk", content={"type": "text", "text": "Replayed."})
        send(id=request["id"], result={"sessionId": str(uuid.uuid4())})
