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
		"cookie dsn pat bearer signature sig jwt secrets passcode mnemonic psk"
	// After a secret word, these say that the value is only about the secret.
	aboutWords = "file files path dir directory url uri name names env var type mode method error sock socket limit count " +
		"length size timeout ttl enabled required helper provider backend store endpoint host port user username " +
		"header format expiry expires py pyc go js ts json toml yaml yml pem mcp server service"
	// These mostly say so too, but Vault's SECRET_ID is a secret, and a command may hold one.
	mostlyAboutWords = "scheme strategy storage prefix variable domain issuer audience realm scope scopes region algorithm " +
		"lifetime interval seconds ms budget disabled field column command cmd source version id"
	switchWords = "no use skip enable disable allow require with without max min num"
	// These end like a secret word by accident.
	lookalikes = "bypass compass surpass overpass underpass trespass encompass multipass lowpass highpass bandpass subpass askpass " +
		"monkey donkey turkey hockey jockey whiskey hotkey turnkey valkey sortkey pubkey publickey hostkey gpgkey oldpwd tiktoken"
	// A person chooses such a secret, so it may be words.
	phraseWords = "password passwords passwd pwd pw pass passphrase phrase mnemonic secret"
)

var (
	endings = []string{"token", "secret", "password", "passwd", "passphrase", "apikey", "secretkey", "accesskey", "privatekey"}
	// Joined to another word, these are less sure: DBPASS, SSHKEY.
	shortEndings = []string{"pass", "pwd", "key", "creds"}
)

// PossibleName reports whether the name of a variable, flag, header or key
// suggests that its value is a secret. PWD does so only by its value; see PossibleSetting.
func PossibleName(name string) bool {
	all := wordsIfCued(name)
	isSeedPhrase := len(all) > 1 && all[len(all)-1] == "phrase" && words.In(all[len(all)-2], "seed recovery")
	return isSeedPhrase || slices.ContainsFunc(all, func(word string) bool {
		return isTelling(word) || isTelling(strings.TrimSuffix(word, "s"))
	})
}

// LikelyName leaves out the settings about a secret, such as AUTH_SCHEME and
// --no-auth, and plurals that are as often something else, such as SORT_KEYS.
func LikelyName(name string) bool {
	all := wordsIfCued(name)
	sure := slices.ContainsFunc(all, isSecretWord) || PossibleName(name) && words.AnyIn(name, "api access passwords apikeys dbpass dbpwd")
	return sure && !words.In(all[0], switchWords) && !words.LastIn(name, mostlyAboutWords)
}

// PossibleSetting is PossibleName for a name whose value is known. PWD is a
// password to ODBC, and a directory to a shell.
func PossibleSetting(name, value string) bool {
	if name == "PWD" {
		value = strings.TrimLeft(value, `\"'`)
		hasDrive := len(value) > 2 && (value[1:3] == `:\` || value[1:3] == ":/")
		return value != "" && !hasDrive && !strings.ContainsAny(value[:1], "/~<$")
	}
	return PossibleName(name)
}

// PhraseName reports whether the secret under a possible name may hold spaces.
func PhraseName(name string) bool {
	return words.LastIn(name, phraseWords) || strings.HasSuffix(strings.ToLower(name), "password")
}

// VagueName reports whether a possible name is as often a word of a sentence,
// a logger or a package.
func VagueName(name string) bool {
	return words.LastIn(name, "auth jwt sig signature signatures keys tokens cookies") ||
		words.In(strings.ToLower(name[strings.LastIndexByte(name, '.')+1:]), "key token pass pat bearer credential credentials authorization")
}

// DescribesSecret reports whether a name, beside or below a secret's, is only about it.
func DescribesSecret(name string) bool {
	return words.LastIn(name, aboutWords) || !PossibleName(name) && words.LastIn(name, mostlyAboutWords)
}

// wordsIfCued splits a name that could be a secret's, and gives nil for any other.
func wordsIfCued(name string) []string {
	if name == "PWD" || !hasCue(name) {
		return nil
	}
	all := words.Split(strings.Join(strings.FieldsFunc(name, words.IsDigit), " ")) // KEY2 is a key
	if len(all) == 0 || words.In(all[len(all)-1], aboutWords) {
		return nil
	}
	return all
}

// hasCue looks for three letters of a secret word, which spares most names the splitting.
func hasCue(name string) bool {
	for i := 0; i+1 < len(name); i++ {
		letters := [3]byte{name[i] | 0x20, name[i+1] | 0x20}
		if i+2 < len(name) {
			letters[2] = name[i+2] | 0x20
		}
		switch string(letters[:]) {
		case "key", "tok", "sec", "pas", "cre", "aut", "coo", "dsn", "pat", "bea", "sig", "jwt", "mne", "psk", "phr":
			return true
		}
		if letters[0] == 'p' && letters[1] == 'w' {
			return true
		}
	}
	return false
}

func isSecretWord(word string) bool { return endsInAny(word, endings) || words.In(word, secretWords) }
func isTelling(word string) bool    { return isSecretWord(word) || endsInAny(word, shortEndings) }

func endsInAny(word string, suffixes []string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(word, suffix) }) && !words.In(word, lookalikes)
}
