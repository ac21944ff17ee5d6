// Package secret tells secrets by their names, their looks and their place in a URL.
//
// Each question has a wide answer and a narrow one. Redaction takes the wide
// one, since a miss is a leak. An audit takes the narrow one, since a wrong
// guess is a false alarm.
package secret

import (
	"slices"
	"strings"

	"selfcheck/internal/words"
)

const (
	secretWords = "key pass pwd pw passwd passphrase credential credentials creds auth authorization " +
		"cookie dsn pat bearer signature sig jwt secrets"
	// After a secret word, these say that the value is only about the secret.
	aboutWords = "file files path dir directory url uri name names env var type mode method error sock socket limit count " +
		"length size timeout ttl enabled required helper provider backend store endpoint host port user username " +
		"header format expiry expires py pyc go js ts json toml yaml yml pem mcp server service"
	// These mostly say so too, but Vault's SECRET_ID is a secret, and a command may hold one.
	mostlyAboutWords = "scheme strategy storage prefix variable domain issuer audience realm scope scopes region algorithm " +
		"lifetime interval seconds ms budget disabled field column command cmd source version id"
	switchWords = "no use skip enable disable allow require with without max min num"
)

var (
	endings = []string{"token", "secret", "password", "apikey", "secretkey", "accesskey", "privatekey"}
	// cues spare most names the splitting.
	cues = []string{"key", "token", "secret", "pas", "pw", "cred", "auth", "cookie", "dsn", "pat", "bearer", "sig", "jwt"}
)

// PossibleName reports whether the name of a variable, flag, header or key
// suggests that its value is a secret.
func PossibleName(name string) bool {
	folded := strings.ToLower(name)
	if name == "PWD" || !slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(folded, cue) }) {
		return false
	}
	all := words.Split(strings.Join(strings.FieldsFunc(name, words.IsDigit), " ")) // KEY2 is a key
	return len(all) > 0 && !words.In(all[len(all)-1], aboutWords) && slices.ContainsFunc(all, func(word string) bool {
		return words.In(word, secretWords) ||
			slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
	})
}

// LikelyName leaves out the settings about a secret, such as AUTH_SCHEME and --no-auth.
func LikelyName(name string) bool {
	return PossibleName(name) && !words.In(words.Split(name)[0], switchWords) && !words.LastIn(name, mostlyAboutWords)
}
