package redact

import (
	"slices"
	"strings"

	"selfcheck/internal/secret"
)

// SecretValues returns the values of the variables whose names suggest a
// secret, and the password of a URL under any name. A path is left out: it says
// where a secret is, and other evidence may lie there too.
func SecretValues(variables map[string]string) []string {
	var secrets []string
	for name, value := range variables {
		if secret.PossibleSetting(name, value) && !isOpenUnder(name, value) && !isExistingPath(value) {
			secrets = append(secrets, value)
			secrets = append(secrets, listedKeys(value)...)
		}
		for _, span := range urlSpans(value) {
			// A password such as postgres is also a word that a pack needs.
			if user, password, _ := strings.Cut(splitURL(value[span[0]:span[1]]).user, ":"); password != "" && password != user {
				secrets = append(secrets, password)
			}
		}
	}
	return secrets
}

// listedKeys returns the keys of a value such as API_KEYS's, since a log shows them one at a time.
func listedKeys(value string) []string {
	parts := strings.FieldsFunc(value, func(c rune) bool { return strings.ContainsRune(`,; "'[]`, c) })
	return slices.DeleteFunc(parts, func(part string) bool { return part == value || !looksGenerated(part) })
}
