package pytest

import (
	"strings"

	"selfcheck/internal/words"
)

// valued are the long options, of pytest and its common plugins, whose value could be taken for a test path.
const valued = `--basetemp --confcutdir --config-file --cov --cov-config --cov-report --debug --deselect --doctest-glob --html
	--ignore --ignore-glob --import-mode --junit-xml --junitxml --log-file --override-ini --rootdir --ds --alluredir --report-log`

// switches are the long options that are known to take no value.
const switches = `--collect-only --co --collect-in-virtualenv --doctest-modules --exitfirst --ff --lf --noconftest --pyargs --quiet --verbose`

var longNames = map[byte]string{'c': "--config-file", 'o': "--override-ini"}

// options is a command line of pytest.
type options struct {
	values   map[string][]string
	operands []operand
}

type operand struct {
	text string
	// mayBeValue reports that it follows an option which is not known here.
	mayBeValue bool
}

func parseOptions(args []string) options {
	o := options{values: map[string][]string{}}
	afterUnknown := false
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if !strings.HasPrefix(arg, "-") {
			o.operands = append(o.operands, operand{arg, afterUnknown})
			afterUnknown = false
			continue
		}
		name, value, wantsNext := splitOption(arg)
		if wantsNext && i+1 < len(args) && !strings.HasPrefix(args[i+1], "-") {
			i++
			value = args[i]
		}
		o.values[name] = append(o.values[name], value)
		isBareLong := name == arg && len(arg) > 2 && arg[1] == '-'
		afterUnknown = isBareLong && !wantsNext && !words.In(name, switches)
	}
	return o
}

// splitOption reads --name=value, and bundles of letters such as -xkWORD.
func splitOption(arg string) (name, value string, wantsNext bool) {
	if strings.HasPrefix(arg, "--") {
		name, value, joined := strings.Cut(arg, "=")
		return name, value, !joined && words.In(name, valued)
	}
	at := strings.IndexAny(arg, "ckmnoprW")
	if at < 0 {
		return arg, "", false
	}
	return longNames[arg[at]], strings.TrimPrefix(arg[at+1:], "="), at == len(arg)-1
}

func (o options) has(name string) bool { return len(o.values[name]) > 0 }

func (o options) last(name string) string {
	if all := o.values[name]; len(all) > 0 {
		return all[len(all)-1]
	}
	return ""
}
