package secret

import (
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	for names, want := range map[string][2]bool{
		"API_KEY apiKey KEY2 db2pass --client-secret X-Auth-Token API_KEYS DBPASS":         {true, true},
		"SECRET_ID AUTH_SCHEME --no-auth PASSWORD_COMMAND SORT_KEYS SSHKEY":                {true, false},
		"PWD TOKEN_FILE TOKEN_FILE2 authMode KEYBOARD 2 OLDPWD BYPASS MONKEYS GIT_ASKPASS": {false, false},
	} {
		for name := range strings.FieldsSeq(names) {
			if got := [2]bool{PossibleName(name), LikelyName(name)}; got != want {
				t.Errorf("%s: possible and likely are %v", name, got)
			}
		}
	}
}

func TestKeys(t *testing.T) {
	for word, want := range map[string][2]bool{
		"aB3dE6gH9aB3dE6gH9": {true, true}, "qzkxjwvtrbnmqzpl": {true, true},
		"getUserProfileById": {true, false}, "server-filesystem": {false, false},
	} {
		if got := [2]bool{PossibleKey(word), LikelyKey(word)}; got != want {
			t.Errorf("%s: possible and likely are %v", word, got)
		}
	}
}

func TestUserInfoEnd(t *testing.T) {
	for rest, want := range map[string][2]string{
		"h.test/a@b":               {"", ""},
		"[::1]:80/a@b":             {"", ""},
		"registry:4873/@scope/a":   {"", ""},
		"me:pw@h.test/a@b":         {"me:pw@", "me:pw@"},
		"me:p]/w@db":               {"me:p]/w@", "me:p]/w@"},
		"me:p@s/w@db":              {"me:p@", "me:p@s/w@"},
		"me:12/w@db":               {"", "me:12/w@"},
		"first.last:12/w@h.test/a": {"", "first.last:12/w@"},
		"db.test:1433;a=b/c@d":     {"", "db.test:1433;a=b/c@"},
	} {
		likely, possible := UserInfoEnd(rest)
		if got := [2]string{rest[:likely+1], rest[:possible+1]}; got != want {
			t.Errorf("%s: got %q", rest, got)
		}
	}
}

func FuzzWideHoldsNarrow(f *testing.F) {
	f.Add("me:p@s/w@db")
	f.Add("no2Key")
	f.Fuzz(func(t *testing.T, text string) {
		likely, possible := UserInfoEnd(text)
		if likely > possible || possible >= 0 && text[possible] != '@' || LikelyName(text) && !PossibleName(text) {
			t.Errorf("the user info ends at %d or %d", likely, possible)
		}
	})
}
