# The MCP clients and the version manager whose rules are modelled. docs/mcp-clients.md names these versions.
node_packages clients @google/gemini-cli@0.72.0 @openai/codex@0.177.3 opencode-ai@1.19.5 @github/copilot@1.0.102
environment mise mise=2026.4.3
debian util-linux
