"""The official MCP client, talking to `openfang mcp` over stdio."""


def mcp_client(cli, env=None, **options):
    from mcp import Client, StdioServerParameters  # slow to import, and one test process needs it

    program, *words = cli.command("mcp")
    return Client(StdioServerParameters(command=program, args=words, env=cli.env | (env or {})), **options)
