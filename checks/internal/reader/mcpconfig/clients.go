package mcpconfig

import (
	"slices"
	"strings"
	"sync"

	"selfcheck/checks/internal/reader/audit"
)

// The templates that code outside the table needs too.
const (
	codexUser            = "$CODEX_HOME/config.toml | ~/.codex/config.toml"
	copilotUser          = "$COPILOT_HOME/%s | ~/.copilot/%s"
	geminiUser           = "$GEMINI_CLI_HOME/.gemini/%s | ~/.gemini/%s"
	geminiSystem         = "darwin:/Library/Application Support/GeminiCli/%s | windows:/ProgramData/gemini-cli/%s | /etc/gemini-cli/%s"
	geminiSystemSettings = "$GEMINI_CLI_SYSTEM_SETTINGS_PATH | " + geminiSystem
)

// Clients returns the names that Query.Client takes. Every start asks for them, so they stand apart from the table.
func Clients() []string {
	return []string{
		"claude-code", "claude-desktop", "cursor", "vscode", "windsurf", "codex", "copilot",
		"gemini", "zed", "opencode", "cline", "continue", "goose", "lingtai",
	}
}

// clients is the table. docs/mcp-clients.md says the same in words.
var clients = sync.OnceValue(func() []*client {
	sdk := []string{"HOME", "LOGNAME", "PATH", "SHELL", "TERM", "USER"}
	sdkWindows := []string{
		"APPDATA", "HOMEDRIVE", "HOMEPATH", "LOCALAPPDATA", "PATH", "PATHEXT", "PROCESSOR_ARCHITECTURE",
		"SYSTEMDRIVE", "SYSTEMROOT", "TEMP", "USERNAME", "USERPROFILE",
	}
	const (
		claudeState   = "$CLAUDE_CONFIG_DIR/.claude.json | ~/.claude.json"
		claudeUser    = "$CLAUDE_CONFIG_DIR/settings.json | ~/.claude/settings.json"
		claudeProject = "{project}/.claude/settings.json"
		claudeLocal   = "{project}/.claude/settings.local.json"
		opencodeRoot  = "darwin:/Library/Application Support/opencode/%s | windows:/ProgramData/opencode/%s | /etc/opencode/%s"
	)
	copilotSigns := []string{named(copilotUser, "config.json")}
	continueDialect := dialect{
		expands:         []expansion{{syntax: audit.DoubleBraced, in: allFields, verified: true}},
		instead:         "${{ secrets.NAME }}",
		envFiles:        []string{"{project}/.env", "{project}/.continue/.env", "~/.continue/.env"},
		envFilesWin:     true,
		literalVerified: envField,
	}
	continueJSON := continueDialect
	continueJSON.expands = append([]expansion{{syntax: audit.Braced, in: envField, verified: true}}, continueDialect.expands...)

	return []*client{{
		name: "claude-code",
		key:  "mcpServers",
		sources: []source{
			{scope: "managed", exclusive: true, path: "darwin:/Library/Application Support/ClaudeCode/managed-mcp.json" +
				" | windows:/Program Files/ClaudeCode/managed-mcp.json | /etc/claude-code/managed-mcp.json"},
			{scope: "local", path: claudeState, key: "projects.{project}.mcpServers"},
			{scope: "project", path: "{ancestor}/.mcp.json"},
			{scope: "user", path: claudeState},
			{scope: "project", path: "{project}/.mcp.json", key: ".", signs: []string{"{project}/.claude-plugin"}},
			{scope: "plugin", bundles: claudePlugins},
			{scope: "project", path: claudeLocal, unread: true},
			{scope: "project", path: claudeProject, unread: true},
			{scope: "user", path: claudeUser, unread: true},
		},
		rejects: map[quirk]certainty{wideEncoding: verified, comment: unverified, trailingComma: unverified},
		switches: []toggle{
			{paths: []string{claudeLocal, claudeProject, claudeUser}, key: "disabledMcpjsonServers", scope: "project", drops: true, verified: true},
			{paths: []string{claudeState}, key: "projects.{project}.disabledMcpjsonServers", scope: "project", drops: true},
			{paths: []string{claudeState}, key: "projects.{project}.disabledMcpServers", scope: "user", verified: true},
			{paths: []string{claudeState}, key: "projects.{project}.disabledMcpServers", scope: "local", verified: true},
			{paths: []string{claudeState}, key: "projects.{project}.disabledMcpServers"},
		},
		dialect: dialect{
			expands:    []expansion{{syntax: audit.Braced | audit.Defaulted, in: launchFields | remoteFields, verified: true}},
			instead:    "${NAME}",
			pluginRoot: "CLAUDE_PLUGIN_ROOT",
		},
		precedenceVerified: true,
		env: envRule{
			only: sdk, onlyWindows: sdkWindows, onlyIf: "CLAUDE_CODE_MCP_ALLOWLIST_ENV",
			settings: []string{claudeLocal, claudeProject, claudeUser},
			added:    map[string]string{"CLAUDE_PROJECT_DIR": "{dir}"}, verified: true,
		},
	}, {
		name: "claude-desktop",
		gui:  true,
		key:  "mcpServers",
		sources: []source{
			{scope: "user", path: "windows:{local}/Packages/Claude_*/LocalCache/Roaming/Claude/claude_desktop_config.json"},
			{scope: "user", path: "{app}/Claude/claude_desktop_config.json"},
			{scope: "extension", bundles: desktopExtensions},
		},
		fileNames: []string{"claude_desktop_config.json"},
		rejects:   map[quirk]certainty{comment: unverified, trailingComma: unverified},
		schema:    schema{verified: true},
		env:       envRule{only: sdk, onlyWindows: sdkWindows, verified: true},
		cwd:       cwdRule{fallback: inRoot},
	}, {
		name: "cursor",
		gui:  true,
		key:  "mcpServers",
		sources: []source{
			{scope: "project", path: "{project}/.cursor/mcp.json"},
			{scope: "user", path: "~/.cursor/mcp.json"},
		},
		schema: schema{envFile: "envFile", offSwitch: "disabled"},
		dialect: dialect{
			expands: []expansion{{syntax: audit.DollarEnv | audit.EditorPath, in: allFields, blankIfUnset: true}},
			instead: "${env:NAME}",
		},
		cwd: cwdRule{fallback: inWorkspace, honoured: true},
	}, {
		name: "vscode",
		gui:  true,
		key:  "servers",
		sources: []source{
			{scope: "project", path: "{project}/.vscode/mcp.json"},
			{
				scope: "project", path: "{project}/.mcp.json", key: "mcpServers",
				signs: []string{"{project}/.vscode", "{app}/Code/User/mcp.json"},
				dialect: &dialect{
					expands: []expansion{
						{syntax: audit.Braced | audit.Defaulted, in: knownFields, verified: true},
						{syntax: audit.DollarEnv | audit.EditorPath | audit.EditorValue, in: allFields},
					},
					literalVerified: knownFields, instead: "${NAME}", missingFileAborts: true,
					tilde: commandField | argsField | cwdField,
				},
			},
			{scope: "user", path: "{app}/Code/User/mcp.json"},
			{scope: "user", path: "{app}/Code/User/profiles/*/mcp.json"},
			{scope: "user", path: "{app}/Code - Insiders/User/mcp.json"},
			{scope: "user", path: "{app}/Code/User/settings.json", key: "mcp.servers"},
		},
		schema: schema{envFile: "envFile", verified: true},
		dialect: dialect{
			expands: []expansion{{syntax: audit.DollarEnv | audit.EditorPath | audit.EditorValue, in: allFields, blankIfUnset: true, verified: true}},
			instead: "${env:NAME}", missingFileAborts: true,
			tilde: commandField | argsField | cwdField,
		},
		env: envRule{appendPath: true, verified: true},
		cwd: cwdRule{fallback: inWorkspace, honoured: true, fieldVerified: true, fallbackVerified: true},
	}, {
		name: "windsurf",
		gui:  true,
		key:  "mcpServers",
		sources: []source{
			{scope: "user", path: "windows:{app}/devin/mcp_config.json | {xdg}/devin/mcp_config.json"},
			{scope: "user", path: "~/.codeium/windsurf/mcp_config.json"},
		},
		fileNames: []string{"mcp_config.json"},
		schema:    schema{url: []string{"serverUrl", "url"}, offSwitch: "disabled"},
		dialect: dialect{
			expands: []expansion{{syntax: audit.DollarEnv | audit.DollarFile, in: launchFields | remoteFields, blankIfUnset: true}},
			instead: "${env:NAME}",
		},
		cwd: cwdRule{fallback: inRoot},
	}, {
		name:   "codex",
		format: tomlFormat,
		key:    "mcp_servers",
		sources: []source{
			{scope: "managed", path: "windows:~/.codex/managed_config.toml | /etc/codex/managed_config.toml"},
			{scope: "project", path: "{project}/.codex/config.toml"},
			{scope: "user", path: codexUser},
			{scope: "system", path: "windows:/ProgramData/OpenAI/Codex/config.toml | /etc/codex/config.toml"},
		},
		merges: true, precedenceVerified: true,
		schema: schema{
			headers: []string{"http_headers"}, forward: "env_vars",
			bearerVariable: "bearer_token_env_var", headerVariables: "env_http_headers",
			onSwitch: "enabled", forbidden: "bearer_token", fatal: codexFatal, fatalOnceMerged: true, stringsOnly: verified, verified: true,
		},
		rejects: map[quirk]certainty{wideEncoding: verified}, badFileIsFatal: true,
		trust: codexTrust, unfollowed: codexPluginRoots,
		dialect: dialect{
			literalVerified: knownFields,
			instead:         "env_vars", insteadElsewhere: "env_vars, bearer_token_env_var or env_http_headers",
		},
		env: envRule{
			only:        slices.Concat(sdk, []string{"LANG", "LC_ALL", "TMPDIR", "TZ", "__CF_USER_TEXT_ENCODING"}),
			onlyWindows: sdkWindows, verified: true,
		},
		cwd: cwdRule{honoured: true, fieldVerified: true, fallbackVerified: true},
	}, {
		name: "copilot",
		key:  "mcpServers",
		sources: []source{
			{scope: "project", path: "{project}/.mcp.json", signs: copilotSigns},
			{scope: "project", path: "{project}/.mcp.json", key: ".", signs: copilotSigns, tied: true},
			{scope: "project", path: "{project}/.github/mcp.json", skipped: ifDotMCPIsThere, tied: true},
			{scope: "project", path: "{project}/.github/mcp.json", key: ".", skipped: ifDotMCPIsThere, tied: true},
			{scope: "user", path: named(copilotUser, "mcp-config.json")},
		},
		fileNames:          []string{"mcp-config.json"},
		precedenceVerified: true,
		switches:           []toggle{{paths: []string{named(copilotUser, "settings.json")}, key: "disabledMcpServers", verified: true}},
		trust:              copilotTrust,
		unfollowed:         copilotPluginRoots,
		rejects:            map[quirk]certainty{wideEncoding: verified},
		schema:             schema{fault: copilotFault},
		dialect: dialect{
			expands: []expansion{{syntax: audit.Bare | audit.Braced | audit.Defaulted, in: knownFields}},
			instead: "${NAME}",
		},
		cwd: cwdRule{honoured: true},
	}, {
		name: "gemini",
		key:  "mcpServers",
		sources: []source{
			{scope: "system", path: named(geminiSystemSettings, "settings.json")},
			{scope: "project", path: "{project}/.gemini/settings.json", skipped: unlessStartedThere},
			{scope: "user", path: named(geminiUser, "settings.json")},
			{scope: "system", path: named(geminiSystem, "system-defaults.json")},
			{scope: "extension", bundles: geminiExtensions},
		},
		precedenceVerified: true,
		mergesBundle:       true,
		rejects:            map[quirk]certainty{wideEncoding: verified, byteOrderMark: verified, trailingComma: verified},
		badFileIsFatal:     true,
		refusal:            duplicateExtension,
		schema:             schema{url: []string{"httpUrl", "url"}, urlFirst: true, fault: geminiFault, verified: true},
		switches: []toggle{
			{key: "mcp.excluded", foldCase: true, verified: true},
			{key: "mcp.allowed", when: notListed, foldCase: true, verified: true},
			{paths: []string{named(geminiUser, "mcp-server-enablement.json")}, key: "{name}.enabled", when: isFalse, foldCase: true, verified: true},
		},
		trust: geminiTrust,
		dialect: dialect{
			expands: []expansion{
				{syntax: audit.Bare | audit.Braced | audit.Defaulted | audit.Percent, in: envField, blankIfUnset: true, verified: true},
				{syntax: audit.Bare | audit.Braced | audit.Defaulted, in: allFields, verified: true},
			},
			literalVerified: knownFields, dropsDollarEnv: envField, instead: "${NAME}",
			envFiles: []string{"{project}/.gemini/.env", "{project}/.env", "~/.gemini/.env", "~/.env"},
		},
		env: envRule{
			dropped: []string{"TOKEN", "SECRET", "PASSWORD", "PASSWD", "KEY", "AUTH", "CREDENTIAL", "CREDS", "PRIVATE", "CERT"},
			droppedNames: strings.Fields(`CLIENT_ID DB_URI CONNECTION_STRING AWS_DEFAULT_REGION AZURE_CLIENT_ID AZURE_TENANT_ID
				SLACK_WEBHOOK_URL TWILIO_ACCOUNT_SID DATABASE_URL GOOGLE_CLOUD_PROJECT GOOGLE_CLOUD_ACCOUNT FIREBASE_PROJECT_ID`),
			refused: strings.Fields(`NODE_OPTIONS NODE_CLI_FLAGS _FORCE_NODE_OPTIONS NODE_PATH ELECTRON_RUN_AS_NODE PYTHONPATH
				PYTHONSTARTUP RUBYOPT RUBYLIB PERL5OPT PERL5LIB PERL5DB LD_PRELOAD LD_AUDIT LD_DEBUG LD_PROFILE LD_LIBRARY_PATH
				DYLD_INSERT_LIBRARIES DYLD_FORCE_FLAT_NAMESPACE DYLD_LIBRARY_PATH DYLD_FRAMEWORK_PATH DYLD_FALLBACK_LIBRARY_PATH
				DYLD_FALLBACK_FRAMEWORK_PATH BASH_ENV ENV JAVA_TOOL_OPTIONS _JAVA_OPTIONS CLASSPATH DOTNET_STARTUP_HOOKS
				CORECLR_PROFILER_PATH CORECLR_ENABLE_PROFILING`),
			verified: true,
		},
		cwd: cwdRule{honoured: true, fieldVerified: true, fallbackVerified: true},
	}, {
		name: "zed",
		gui:  true,
		key:  "context_servers",
		sources: []source{
			{scope: "project", path: "{project}/.zed/settings.json"},
			{scope: "user", path: "windows:{app}/Zed/settings.json | darwin:~/.config/zed/settings.json | {xdg}/zed/settings.json"},
		},
		schema: schema{
			command: []string{"command.path", "command"}, args: []string{"command.args", "args"}, env: []string{"command.env", "env"},
			shellLine: true, onSwitch: "enabled", builtin: []string{"settings", "source=extension"},
			stringsOnly: unverified, verified: true,
		},
		dialect: dialect{literalVerified: envField},
		env:     envRule{verified: true},
		cwd:     cwdRule{fallback: inWorkspace},
	}, {
		name: "opencode",
		key:  "mcp",
		sources: []source{
			{scope: "managed", path: named(opencodeRoot, "opencode.jsonc")},
			{scope: "managed", path: named(opencodeRoot, "opencode.json")},
			{scope: "user", path: "=OPENCODE_CONFIG_CONTENT"},
			{scope: "user", path: "$OPENCODE_CONFIG_DIR/opencode.jsonc"},
			{scope: "user", path: "$OPENCODE_CONFIG_DIR/opencode.json"},
			{scope: "user", path: "~/.opencode/opencode.jsonc"},
			{scope: "user", path: "~/.opencode/opencode.json"},
			{scope: "project", path: "{project}/.opencode/opencode.jsonc", skipped: ifProjectConfigIsDisabled},
			{scope: "project", path: "{project}/.opencode/opencode.json", skipped: ifProjectConfigIsDisabled, tied: true, outerFirst: true},
			{scope: "project", path: "{project}/opencode.jsonc", skipped: ifProjectConfigIsDisabled},
			{scope: "project", path: "{project}/opencode.json", skipped: ifProjectConfigIsDisabled, tied: true},
			{scope: "user", path: "$OPENCODE_CONFIG"},
			{scope: "user", path: "{xdg}/opencode/opencode.jsonc"},
			{scope: "user", path: "{xdg}/opencode/opencode.json"},
			{scope: "user", path: "{xdg}/opencode/config.json"},
		},
		merges: true, precedenceVerified: true,
		rejects: map[quirk]certainty{wideEncoding: verified}, badFileIsFatal: true, fillsBeforeParsing: true,
		refusal: missingFileReference, normalise: opencodeServers,
		schema: schema{
			commandIsList: true, env: []string{"environment"}, onSwitch: "enabled", offSwitch: "disabled",
			fault: opencodeFault, fatal: opencodeFatal, verified: true,
		},
		dialect: dialect{
			expands:         []expansion{{syntax: audit.CurlyEnv | audit.CurlyFile, in: allFields, blankIfUnset: true, verified: true}},
			literalVerified: knownFields, instead: "{env:NAME}", missingFileAborts: true,
		},
		env: envRule{verified: true},
		cwd: cwdRule{honoured: true, fieldVerified: true, fallbackVerified: true},
	}, {
		name: "cline",
		gui:  true,
		key:  "mcpServers",
		sources: []source{
			{scope: "user", path: "$CLINE_MCP_SETTINGS_PATH | $CLINE_DATA_DIR/settings/cline_mcp_settings.json" +
				" | $CLINE_DIR/data/settings/cline_mcp_settings.json | ~/.cline/data/settings/cline_mcp_settings.json"},
			{scope: "user", path: "{app}/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json"},
			{scope: "user", path: "~/Documents/Cline/MCP/cline_mcp_settings.json"},
		},
		fileNames: []string{"cline_mcp_settings.json"},
		rejects:   map[quirk]certainty{comment: verified, trailingComma: verified},
		schema:    schema{wrapper: "transport", offSwitch: "disabled", stringsOnly: unverified, verified: true},
		dialect: dialect{
			expands:         []expansion{{syntax: audit.DollarEnv, in: allFields, verified: true}},
			literalVerified: knownFields, instead: "${env:NAME}",
		},
		// This is the extension's rule. The CLI reads the same file and passes on everything.
		env: envRule{only: sdk, onlyWindows: sdkWindows},
		cwd: cwdRule{fallback: inRoot, honoured: true, fieldVerified: true},
	}, {
		// It is an editor extension, but it asks the user's shell for PATH.
		name:   "continue",
		format: yamlFormat,
		key:    "mcpServers",
		sources: []source{
			{scope: "project", path: "{project}/.continue/mcpServers/*.y*ml"},
			{scope: "project", path: "{project}/.continue/mcpServers/*.json", dialect: &continueJSON, single: true},
			{scope: "user", path: "~/.continue/config.yaml"},
			{scope: "user", path: "~/.continue/mcpServers/*.y*ml"},
			{scope: "user", path: "~/.continue/mcpServers/*.json", dialect: &continueJSON, single: true},
		},
		byNameField: true,
		rejects:     map[quirk]certainty{duplicateKey: unverified},
		schema:      schema{headers: []string{"requestOptions.headers", "headers"}, verified: true},
		dialect:     continueDialect,
		env: envRule{
			only:    []string{"HOME", "USER", "USERPROFILE", "LOGNAME", "USERNAME", "PATH"},
			refused: []string{"PATH"}, verified: true,
		},
		cwd: cwdRule{fallback: inWorkspace, honoured: true, fieldVerified: true},
	}, {
		name:        "goose",
		format:      yamlFormat,
		key:         "extensions",
		sources:     []source{{scope: "user", path: "windows:{app}/Block/goose/config/config.yaml | {xdg}/goose/config.yaml"}},
		byNameField: true,
		rejects:     map[quirk]certainty{duplicateKey: unverified},
		schema: schema{
			command: []string{"cmd"}, env: []string{"envs"}, url: []string{"uri"}, stored: "env_keys", onSwitch: "enabled",
			builtin: []string{"type=builtin", "type=platform", "type=frontend", "type=inline_python"}, verified: true,
		},
		dialect: dialect{
			expands: []expansion{
				{syntax: audit.Bare | audit.Braced, in: headersField, verified: true},
				{syntax: audit.Bare | audit.Braced, in: urlField},
			},
			entryOnly: true, literalVerified: launchFields | headersField, instead: "env_keys",
		},
		env: envRule{refused: []string{"PATH", "PYTHONPATH", "NODE_OPTIONS"}, pathFirst: "GOOSE_SEARCH_PATHS", verified: true},
		cwd: cwdRule{fallbackVerified: true},
	}, {
		name: "lingtai",
		key:  "mcp",
		sources: []source{
			{scope: "agent", path: "{agent}/init.json", registered: true},
			{scope: "agent", path: "{agent}/mcp/servers.json", key: "."},
		},
		perDirectory: true,
		rejects:      map[quirk]certainty{comment: verified, trailingComma: verified, byteOrderMark: verified},
		schema:       schema{stringsOnly: unverified, verified: true},
		dialect: dialect{
			expands:         []expansion{{syntax: audit.AgentValue, in: launchFields, verified: true}},
			literalVerified: knownFields, instead: "a path to a file that holds the value",
		},
		env: envRule{
			only: sdk, onlyWindows: sdkWindows, verified: true,
			added: map[string]string{"LINGTAI_AGENT_DIR": "{dir}", "LINGTAI_MCP_NAME": "{name}"},
		},
	}}
})

// genericClient takes every common spelling, so that no guess counts against the file.
func genericClient(key string) *client {
	return &client{
		name:   genericName,
		key:    key,
		schema: schema{url: []string{"url", "serverUrl", "httpUrl"}, envFile: "envFile", onSwitch: "enabled", offSwitch: "disabled"},
		dialect: dialect{expands: []expansion{
			{syntax: audit.Braced | audit.Defaulted | audit.DollarEnv | audit.EditorPath | audit.EditorValue, in: allFields},
		}},
		cwd: cwdRule{honoured: true},
	}
}
