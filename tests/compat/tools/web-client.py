#!/usr/bin/env python3
"""Starts bouton-web on loopback, and sends it a request for each line of standard input.

A line is `[HEADER: VALUE]... METHOD PATH BODY`. A body of `@FILE` is that file, a header with no
value is left out, and PORT in a header is the server's port. With `N*` before it, a request is sent
N times at once, with TAB in the body numbering them, and only the first answer counts.
Each answer is printed as a line of JSON.
"""

import argparse
import json
import re
import select
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

LOOPBACK = "127.0.0.1"


def send(line: str, port: int, token: str) -> HTTPConnection:
    headers = {"X-Bouton-Token": token}
    while header := re.match(r"\[([\w-]+): ?(.*?)\] ", line):
        headers[header[1]] = header[2].replace("PORT", str(port))
        line = line[header.end():]
    method, path, text = (line + " ").split(" ", 2)
    text = text.strip()
    body = Path(text[1:]).read_bytes() if text.startswith("@") else text.encode()
    connection = HTTPConnection(LOOPBACK, port, timeout=100)
    connection.request(method, path, body or None,
                       {name: value for name, value in headers.items() if value},
                       encode_chunked="Transfer-Encoding" in headers)
    return connection


def ask(line: str, port: int, token: str) -> dict[str, Any]:
    copies = re.match(r"(\d+)\* (.*)", line)
    lines = [copies[2].replace("TAB", str(n)) for n in range(int(copies[1]))] if copies else [line]
    connections = {each.sock: each for each in (send(text, port, token) for text in lines)}
    ready = select.select(list(connections), [], [], 100)[0]
    reply = connections[ready[0]].getresponse()
    kind, body = reply.headers.get_content_type(), reply.read()
    for connection in connections.values():
        connection.close()
    if kind == "application/json":
        return {"status": reply.status, "body": json.loads(body)}
    return {"status": reply.status, "type": kind, "empty": not body,
            "policy": reply.headers.get("Content-Security-Policy", "").split(";")[0]}


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--field", help="print only this text from each answer's body")
    parser.add_argument("--choose-port", action="store_true", help="pass --port, and use that port")
    parser.add_argument("flags", nargs="*", help="flags for bouton-web, after --")
    arguments = parser.parse_args()
    port = free_port() if arguments.choose_port else 0
    command = ["bouton-web", "--no-browser", *arguments.flags]
    command += ["--port", str(port)] if port else []
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          text=True) as server:
        try:
            assert server.stdout is not None
            first_line = server.stdout.readline()
            address = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/\?token=(\w+)\n", first_line)
            if address is None or port not in (0, int(address[1])):
                sys.exit(f"bouton-web's first line is not the expected address: {first_line!r}")
            for line in sys.stdin.buffer.read().decode().splitlines():
                answer = ask(line, int(address[1]), address[2])
                text = answer["body"][arguments.field] if arguments.field else json.dumps(answer)
                sys.stdout.buffer.write((text if arguments.field else text + "\n").encode())
        finally:
            server.terminate()
    return server.returncode


if __name__ == "__main__":
    sys.exit(main())
