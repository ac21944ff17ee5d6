package redact

import (
	"strings"
	"sync"

	"selfcheck/internal/secret"
	"selfcheck/internal/words"
)

// A secretOption takes a secret though its name does not say so: only a word earlier in its command does.
type secretOption struct {
	// after lists those words, which are programs or subcommands.
	after string
	// options lists its spellings. A short one may end a cluster, or have its value joined to it.
	options string
	// joinedOnly is set where the option alone makes the program ask for the password.
	joinedOnly bool
	// exact is set for a program whose long options have one dash, so that none is a cluster or a joined value.
	exact bool
	// once is set for a wrapper, since the command that it runs may have the same option.
	once bool
	// shown, if set, says how many of the value's first bytes are no secret.
	shown func(value string) int
}

// afterSecretName stands for any name that suggests a secret.
const afterSecretName = "NAME"

// There can be up to 64 of these; see commands.
var secretOptions = []secretOption{
	{after: afterSecretName, options: "--value --body --data-value --text-value --payload"},
	{after: "secret", options: "-b"},
	{after: "secret", options: "--from-literal", shown: showKey},
	{after: "login twine mongo useradd usermod groupadd", options: "-p"},
	{after: "sshpass", options: "-p", once: true},
	{after: "mysql mariadb 7z 7za 7zz 7zr rar unrar", options: "-p -hp", joinedOnly: true},
	{after: "zip unzip zipcloak sqlcmd osql isql tsql bcp ipmitool security", options: "-P"},
	{after: "mosquitto_pub mosquitto_sub", options: "-P"}, //nolint:misspell // the program's name
	{after: "ssh-keygen", options: "-P -N"},
	{after: "redis-cli valkey-cli keydb-cli redis-benchmark ldappasswd", options: "-a"},
	{after: "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldapcompare ldapmodrdn ldappasswd add-generic-password add-internet-password",
		options: "-w"},
	{after: "ldappasswd slappasswd", options: "-s"},
	{after: "unlock-keychain create-keychain", options: "-p"},
	{after: "set-key-partition-list", options: "-k"},
	{after: "openssl", options: "-k -K -passin -passout -hmac", exact: true},
	{after: "snmpget snmpset snmpwalk snmpbulkwalk snmpgetnext", options: "-c -A -X"},
	{after: "http https xh xhs", options: "-a"},
	{after: "smbclient smbget smbmap rpcclient net", options: "-U --user", shown: showUser("%")},
	{after: "lftp", options: "-u --user", shown: showUser(",")},
	{after: "ab", options: "-A -P", shown: showUser(":")},
	{after: "hey etcdctl hurl", options: "-a -u --user", shown: showUser(":")},
}

func showKey(pair string) int { return strings.IndexByte(pair, '=') + 1 }

func showUser(separator string) func(string) int {
	return func(login string) int { return min(len(login), indexFrom(login, 0, separator)+1) }
}

func isPortMapping(value string) bool {
	ports := strings.TrimSuffix(strings.TrimSuffix(value, "/tcp"), "/udp")
	return strings.Contains(ports, ":") && strings.Trim(ports, "0123456789.:") == ""
}

// optionsAfter maps a word to a bit for each of the secretOptions that it brings into force.
var optionsAfter = sync.OnceValue(func() map[string]uint64 {
	index := map[string]uint64{}
	for i, option := range secretOptions {
		for word := range strings.FieldsSeq(option.after) {
			index[word] |= 1 << i
		}
	}
	return index
})

// commands hides the secrets in command lines, which may also be lists of
// quoted arguments. It takes the lines of one document in order.
type commands struct {
	// inForce has a bit for each of the secretOptions that the command so far allows.
	inForce uint64
	// sawQuote says that what looks like the command's end may lie within an argument.
	sawQuote bool
	// hasOwnP says that the program's -p is no password, even after a user's name.
	hasOwnP bool
	// startsContainer says that -p may publish a port, though the container is named like its program.
	startsContainer bool
}

func (c *commands) mask(line string) string {
	goesOn := strings.HasSuffix(line, `\`)
	if goesOn || hasOption(line) {
		line = c.maskOptions(line)
	}
	if !goesOn {
		*c = commands{}
	}
	return line
}

func hasOption(line string) bool {
	for i := indexFrom(line, 0, "-"); i < len(line); i = indexFrom(line, i+1, "-") {
		if startsOption(line, i) {
			return true
		}
	}
	return false
}

func startsOption(line string, i int) bool {
	startsArgument := i == 0 || startsWithAny(line[i-1:], " \t\"'")
	return startsArgument && line[i] == '-' && nameEnd(line, i) > i+1
}

func (c *commands) maskOptions(line string) string {
	out := edited{text: line}
	for i := 0; i < len(line); {
		end := nameEnd(line, i)
		switch {
		case end == i:
			if isEscapedEnd := line[i] == ';' && i > 0 && line[i-1] == '\\'; !isEscapedEnd {
				c.readPunctuation(line[i:])
			}
			end++
		case startsOption(line, i):
			from, to := c.secretOf(line, i, end)
			if !isPlaceholder(line[from:to]) {
				out.replace(from, to, Mask)
			}
			end = max(end, to)
		case startsWithAny(line[end:], " \t\"'\\"):
			c.readWord(line[i:end])
			if i > 0 && line[i-1] == '\\' && startsWithAny(line[i:], "nrt") { // a spelled-out line end or tab
				c.readWord(line[i+1 : end])
			}
		}
		i = end
	}
	return out.String()
}

func (c *commands) readPunctuation(rest string) {
	switch {
	case startsWithAny(rest, `"'`):
		c.sawQuote = c.inForce != 0
	case !c.sawQuote && startsWithAny(rest, "|;&") && startsWithAny(rest[1:], " "):
		*c = commands{}
	}
}

func (c *commands) readWord(word string) {
	if secret.LikelyName(word) && !secret.VagueName(word) {
		c.inForce |= optionsAfter()[afterSecretName]
	}
	program := strings.TrimSuffix(lower(word), ".exe")
	// A port or a wrapper puts a word before the program's name, as go-sqlcmd does.
	wrapped := program[strings.LastIndexAny(program, "-.")+1:]
	for _, family := range []string{"mysql", "mariadb", "mongo"} {
		if strings.HasPrefix(program, family) || strings.HasPrefix(wrapped, family) {
			program = family
		}
	}
	c.inForce |= optionsAfter()[program] | optionsAfter()[wrapped]
	switch program {
	case "mysql", "mariadb", "psql", "pg_dump", "journalctl", "systemd-run", "ps", "top", "sudo", "strace", "lsof", "diff":
		c.hasOwnP = true
	case "run", "create":
		c.startsContainer = true
	}
}

// secretOf returns the secret that the option at line[start:end] brings, or an empty
// stretch. Whatever was read of a value lies before to, which keeps the work linear.
func (c *commands) secretOf(line string, start, end int) (from, to int) {
	for i := 0; c.inForce>>i != 0; i++ {
		if c.inForce&(1<<i) == 0 {
			continue
		}
		option := secretOptions[i]
		if from, to = option.valueAt(line, start, end); from == to {
			continue
		}
		if c.startsContainer && isPortMapping(line[from:to]) {
			return to, to
		}
		if option.once {
			c.inForce &^= 1 << i
		}
		if option.shown != nil {
			from += option.shown(line[from:to])
		}
		return from, to
	}
	if c.hasOwnP {
		return 0, 0
	}
	return passwordAfterUser(line, start, end)
}

// isPlaceholder is narrower than isOpenValue, since "yes" and "none" are passwords where nothing else can stand.
func isPlaceholder(value string) bool {
	return value == "" || !isLetter(value[0]) && isOpenValue(value)
}

// longOptions have one dash, and are no -p with a password joined to it.
const longOptions = "-parallel -pass -passwd -password -path -port -print -print0 -prune -perm -profile -provider -project"

// valueAt returns the value of the option at line[start:end], if that is o.
func (o secretOption) valueAt(line string, start, end int) (from, to int) {
	written := line[start:end]
	mayBePassword := o.joinedOnly && strings.HasPrefix(written, "-pass")
	if words.In(written, longOptions) && !mayBePassword {
		return 0, 0
	}
	for option := range strings.FieldsSeq(o.options) {
		isShort := len(option) == 2 && !o.exact || o.joinedOnly
		isJoined := len(written) > len(option) || end < len(line) && !endsArgument(line[end:])
		switch {
		case isShort && isJoined && strings.HasPrefix(written, option):
			from, to = argumentAt(line, start+len(option))
			// -api-key may be -a with its value, or an option whose name the mask would take from the later rules.
			if to == end && !o.joinedOnly && secret.PossibleName(written) {
				if next, last := argumentAfter(line, end); next < last {
					to = last
				}
			}
			return from, to
		case o.joinedOnly:
		case o.once && written == option && strings.HasPrefix(line[end:], " --"): // a wrapper's option always has its value
			return argumentAt(line, end+1)
		case written == option, isShort && endsCluster(written, option[1]):
			return argumentAfter(line, end)
		}
	}
	return 0, 0
}

func endsCluster(written string, letter byte) bool {
	return len(written) <= len("-abcd") && written[1] != '-' && written[len(written)-1] == letter
}

// endsArgument reports whether rest starts with a space, or with the quote that ends an item of a list.
func endsArgument(rest string) bool {
	quote := quoteAt(rest, 0)
	return startsWithAny(rest, " \t") || quote != "" && (rest == quote || startsWithAny(rest[len(quote):], ", ])}"))
}

// passwordAfterUser reads "-u NAME -p PASSWORD", which most programs that log in take.
func passwordAfterUser(line string, start, end int) (from, to int) {
	if !words.In(line[start:end], "-u -U --user --username") {
		return 0, 0
	}
	_, end = argumentAfter(line[:min(len(line), end+lookAround)], end)
	start = len(line) - len(strings.TrimLeft(line[end:], " \t,\\\"'"))
	if end = nameEnd(line, start); !words.In(line[start:end], "-p -P") {
		return 0, 0
	}
	from, to = argumentAfter(line, end)
	value := line[from:to]
	isPort := words.IsNumber(value) && len(value) <= len("65535") || isPortMapping(value)
	if isPort || isAbsolute(value) {
		return to, to
	}
	return from, to
}

// argumentAfter returns the value of the option that ends at line[end]. Another option is none.
func argumentAfter(line string, end int) (from, to int) {
	if strings.HasPrefix(line[end:], "=") {
		return argumentAt(line, end+1)
	}
	isListed := quoteAt(line, end) != ""
	end += len(quoteAt(line, end))
	if strings.HasPrefix(line[end:], ",") {
		end++
	}
	start := skipSpaces(line, end)
	next := line[start:]
	// Only a list quotes its options.
	if isListed {
		next = next[len(quoteAt(next, 0)):]
	}
	if line[start:] == `\` || isOption(next) {
		return start, start
	}
	return argumentAt(line, start)
}

// isOption tells the next option from a password that starts with a dash.
func isOption(rest string) bool {
	isShort := len(rest) == 2 || len(rest) > 2 && endsArgument(rest[2:])
	return strings.HasPrefix(rest, "--") || isShort && rest[0] == '-'
}

// argumentAt returns the argument that starts at line[start], within its quotes if it is all one string.
func argumentAt(line string, start int) (from, to int) {
	to = start
	for to < len(line) && !endsArgument(line[to:]) || to == start && quoteAt(line, to) != "" {
		quote := quoteAt(line, to)
		if quote == "" {
			if line[to] == '\\' {
				to++
			}
			to = min(len(line), to+1)
			continue
		}
		closing := closingQuote(line, to+len(quote), quote)
		next := min(len(line), closing+len(quote))
		if to == start && (next == len(line) || startsWithAny(line[next:], " \t,])}\"'")) {
			return start + len(quote), closing
		}
		to = next
	}
	return start, to
}
