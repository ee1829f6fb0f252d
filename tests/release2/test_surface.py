"""`surface.txt` lists what release 2 added to the public surface, and never changes."""

import asyncio
from pathlib import Path

from kb.chat import Reply
from service.mcp.tools import mcp_server
from tests.release1.surface import surface


def present():
    yield from surface()
    yield from (f"Reply.{name}" for name in (*Reply.model_fields, *Reply.model_computed_fields))
    for tool in asyncio.run(mcp_server(records=None).list_tools()):
        yield from (f"MCP {tool.name} {name}" for name in tool.input_schema["properties"])


def test_every_name_flag_route_field_tool_and_setting_is_still_there():
    promised = Path(__file__).with_name("surface.txt").read_text().splitlines()
    assert promised and set(promised) - set(present()) == set()
