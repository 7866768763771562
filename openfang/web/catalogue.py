"""Every built-in tool, by name."""

from openfang.host.tools.catalogue import tools_in

TOOLS = tools_in("openfang.web.tools") | tools_in("openfang.host.tools")
