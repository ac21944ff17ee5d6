package mcpconfig

import (
	"cmp"
	"path/filepath"
	"slices"

	"selfcheck/internal/files"
)

// A client that finds no decision on a project asks for one when it starts, so
// a server that awaits trust is off by a rule that does not count as verified.

// codexTrust takes the record of the config's own directory, or else that of its checkout.
func codexTrust(s *search, c *client, d *definition) *Off {
	if d.scope != "project" {
		return nil
	}
	file, doc := s.settings(c, codexUser)
	for _, dir := range []string{d.dir, s.from(d).repository} {
		for _, key := range append(spellings(dir), s.Files.Real(dir)) {
			switch doc.at("projects", key, "trust_level") {
			case "trusted":
				return nil
			case "untrusted":
				return &Off{Reason: Untrusted, File: file, Field: "trust_level", Verified: true}
			}
		}
	}
	return &Off{Reason: AwaitsTrust, File: file}
}

// geminiTrust holds for the user's servers too. An editor can overrule a refusal, so none is verified.
func geminiTrust(s *search, c *client, d *definition) *Off {
	const variable = "GEMINI_CLI_TRUST_WORKSPACE"
	_, system := s.settings(c, named(geminiSystemSettings, "settings.json"))
	_, user := s.settings(c, named(geminiUser, "settings.json"))
	asks := []string{"security", "folderTrust", "enabled"}
	switch {
	case s.Env[variable] == "false":
		return &Off{Reason: Untrusted, File: "$" + variable, Verified: true}
	case s.Env[variable] == "true", d.scope == "explicit", cmp.Or(asText(system.at(asks...)), asText(user.at(asks...))) == "false":
		return nil
	}
	file, doc := s.settings(c, "$GEMINI_CLI_TRUSTED_FOLDERS_PATH | "+named(geminiUser, "trustedFolders.json"))
	records, here, longest := asObject(doc.at()), s.Files.Real(s.from(d).Cwd), ""
	for _, path := range sortedKeys(records) {
		dir := path
		if records[path] == "TRUST_PARENT" {
			dir = filepath.Dir(path)
		}
		if len(path) > len(longest) && files.Within(here, s.Files.Real(dir)) {
			longest = path
		}
	}
	switch records[longest] {
	case "TRUST_FOLDER", "TRUST_PARENT":
		return nil
	case "DO_NOT_TRUST":
		return &Off{Reason: Untrusted, File: file, Field: "trust level"}
	}
	return &Off{Reason: AwaitsTrust, File: file}
}

// copilotTrust wants a trusted folder at or above the current one.
func copilotTrust(s *search, c *client, d *definition) *Off {
	if d.scope != "project" {
		return nil
	}
	file, doc := s.settings(c, named(copilotUser, "config.json"))
	here := s.Files.Real(s.from(d).Cwd)
	trusted := slices.Concat(asTexts(doc.at("trustedFolders")), asTexts(doc.at("trusted_folders")))
	if slices.ContainsFunc(trusted, func(dir string) bool { return dir != "" && files.Within(here, s.Files.Real(dir)) }) {
		return nil
	}
	return &Off{Reason: AwaitsTrust, File: file}
}
