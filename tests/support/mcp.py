"""The official MCP client, talking to `openfang mcp` over stdio."""

from mcp import Client, StdioServerParameters


def mcp_client(cli, env=None, **options):
    program, *words = cli.command("mcp")
    return Client(StdioServerParameters(command=program, args=words, env=cli.env | (env or {})), **options)
