"""A real MCP server, on the official SDK. With a port it serves HTTP, and otherwise stdio."""

import os
import sys

import anyio
from mcp.server import MCPServer

server = MCPServer("sums")


@server.tool()
def add(a: int, b: int) -> str:
    """Add two numbers."""
    return f"{a + b} {os.environ.get('UNIT')} {os.environ.get('SOCRATIC_API_KEY')}"


@server.tool()
async def hang() -> str:
    await anyio.sleep_forever()


if sys.argv[1:]:
    server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
else:
    server.run()
