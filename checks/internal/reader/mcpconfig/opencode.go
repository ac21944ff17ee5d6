package mcpconfig

// opencodeServers reads the two forms that opencode takes side by side. The newer one has its entries
// under servers, a table of time-outs, and disabled in place of enabled.
func opencodeServers(written map[string]any) map[string]any {
	isSection := func(key string) bool {
		section := asObject(written[key])
		return section != nil && !isString(section["type"]) && !isBoolean(section["enabled"])
	}
	servers := map[string]any{}
	if isSection("servers") {
		for name, entry := range asObject(written["servers"]) {
			fields := opencodeEntry(entry)
			// A bad entry here is passed over, as one with a switch is in the older form.
			if hasSwitch := fields["enabled"] != nil || fields["disabled"] != nil; !hasSwitch || opencodeFault(fields).field != "" {
				fields["enabled"] = true
			}
			servers[name] = fields
		}
	}
	for name, entry := range written {
		if isReserved := name == "servers" || name == "timeout"; !isReserved || !isSection(name) {
			servers[name] = opencodeEntry(entry)
		}
	}
	return servers
}

func opencodeEntry(entry any) map[string]any {
	fields := overlay(nil, asObject(entry))
	if asObject(fields["timeout"]) != nil {
		delete(fields, "timeout")
	}
	if fields["enabled"] != nil {
		delete(fields, "disabled")
	}
	return fields
}
