"""One MCP server, through the official SDK. Slow to import."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import httpx2
from mcp import Client, StdioServerParameters, types
from mcp.client.streamable_http import streamable_http_client

from socratic_acp.core.chat import Json
from socratic_acp.core.urls import is_loopback

_MOST_TOOLS = 100


@asynccontextmanager
async def connected(server: Json, cwd: Path) -> AsyncIterator[tuple[Client, list[types.Tool]]]:
    """`server` is as ACP gives it. A child gets the variables named there, and none of our keys."""

    def pairs(field: str) -> dict[str, str]:
        return {pair["name"]: pair["value"] for pair in server.get(field) or ()}

    async with AsyncExitStack() as stack:
        if "command" in server:
            arguments = server.get("args") or []
            client = Client(
                StdioServerParameters(
                    command=server["command"], args=arguments, env=pairs("env"), cwd=cwd
                )
            )
        elif server.get("type") == "http":
            http = httpx2.AsyncClient(
                headers=pairs("headers"), timeout=None, trust_env=not is_loopback(server["url"])
            )
            await stack.enter_async_context(http)
            client = Client(streamable_http_client(server["url"], http_client=http))
        else:
            raise ValueError("only stdio and HTTP servers are supported")
        await stack.enter_async_context(client)
        page = await client.list_tools()
        tools = list(page.tools)
        while page.next_cursor and page.tools and len(tools) < _MOST_TOOLS:
            page = await client.list_tools(cursor=page.next_cursor)
            tools += page.tools
        yield client, tools[:_MOST_TOOLS]


def text_of(result: types.CallToolResult) -> str:
    def part(block: types.ContentBlock) -> str:
        text = getattr(getattr(block, "resource", block), "text", None)
        return text if isinstance(text, str) else f"({block.type})"

    return "\n".join(map(part, result.content)) or str(result.structured_content or "")
