package main

import (
	"fmt"
	"slices"
	"strings"

	"selfcheck/checks"
)

var shells = []string{"bash", "zsh", "fish"}

func (p *program) completion(args []string) error {
	script := map[string]func([]completable) string{"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}[strings.Join(args, " ")]
	if script == nil {
		return usage(say("completion needs one of bash, zsh and fish"), say("for example: source <(selfcheck completion bash)"))
	}
	var commands []completable
	for _, check := range checks.All() {
		commands = append(commands, completable{check.Name, check.Summary, checks.Flag{Arg: check.Subject}, slices.Concat(check.Flags, commonFlags)})
	}
	for _, t := range tools() {
		commands = append(commands, completable{name: t.name, summary: t.summary, argument: checks.Flag{Arg: t.argument, Choices: t.choices}})
	}
	return p.print(script(commands))
}

type completable struct {
	name, summary string
	argument      checks.Flag
	flags         []checks.Flag
}

// offer is what a shell should propose for a value.
type offer int

const (
	offerNothing offer = iota
	offerChoices
	offerDirs
	offerFiles
	offerCommands
)

func offerFor(flag checks.Flag) offer {
	switch arg := flag.Arg; {
	case flag.Choices != nil:
		return offerChoices
	case arg == "DIR":
		return offerDirs
	case arg == "NAME|PATH":
		return offerCommands
	case slices.ContainsFunc([]string{"FILE", "PATH", "SCRIPT", ".json"}, func(word string) bool { return strings.Contains(arg, word) }):
		return offerFiles
	}
	return offerNothing
}

func bashCompletion(commands []completable) string {
	reply := func(flag checks.Flag) string {
		return map[offer]string{
			offerNothing: "return", offerChoices: fmt.Sprintf("offer=(-W '%s')", strings.Join(flag.Choices, " ")),
			offerDirs: "offer=(-d)", offerFiles: "offer=(-f)", offerCommands: "offer=(-c)",
		}[offerFor(flag)]
	}
	var names []string
	var cases strings.Builder
	for _, c := range commands {
		names = append(names, c.name)
		flags := []string{"--help"}
		for _, flag := range c.flags {
			flags = append(flags, "--"+flag.Name)
			if flag.Arg != "" {
				fmt.Fprintf(&cases, "    '%s --%s '*) %s ;;\n", c.name, flag.Name, reply(flag))
			}
		}
		fmt.Fprintf(&cases, "    '%s '*' -'*) offer=(-W '%s') ;;\n    '%s '*) %s ;;\n", c.name, strings.Join(flags, " "), c.name, reply(c.argument))
	}
	return fmt.Sprintf(`_selfcheck() {
  local word=$2 previous=$3 match offer=(-W '%s --version')
  [ "$previous" = "=" ] && previous=${COMP_WORDS[COMP_CWORD-2]}
  COMPREPLY=()
  [ "$COMP_CWORD" -gt 1 ] && case "${COMP_WORDS[1]} $previous $word" in
%s    *) return ;;
  esac
  [ "${offer[0]}" = -W ] || compopt -o filenames 2>/dev/null
  while IFS= read -r match; do COMPREPLY+=("$match"); done < <(compgen "${offer[@]}" -- "$word")
}
complete -F _selfcheck selfcheck
`, strings.Join(names, " "), &cases)
}

func zshCompletion(commands []completable) string {
	quote := strings.NewReplacer("'", `'\''`, "[", `\[`, "]", `\]`, ":", `\:`).Replace
	value := func(flag checks.Flag) string {
		return ":" + quote(flag.Arg) + ":" + map[offer]string{
			offerNothing: " ", offerChoices: "(" + strings.Join(flag.Choices, " ") + ")",
			offerDirs: "_files -/", offerFiles: "_files", offerCommands: "_command_names -e",
		}[offerFor(flag)]
	}
	var names, cases strings.Builder
	for _, c := range commands {
		fmt.Fprintf(&names, "      '%s:%s'\n", c.name, quote(c.summary))
		fmt.Fprintf(&cases, "    %s) _arguments '--help[show flags and examples]'", c.name)
		for _, flag := range c.flags {
			spec := "--" + flag.Name + "[" + quote(flag.Usage) + "]"
			if flag.Arg != "" {
				spec = "--" + flag.Name + "=[" + quote(flag.Usage) + "]" + value(flag)
			}
			if flag.Repeats {
				spec = "*" + spec
			}
			fmt.Fprintf(&cases, " \\\n      '%s'", spec)
		}
		if c.argument.Arg != "" {
			fmt.Fprintf(&cases, " \\\n      '1%s'", value(c.argument))
		}
		cases.WriteString(" ;;\n")
	}
	return fmt.Sprintf(`#compdef selfcheck
_selfcheck() {
  if (( CURRENT == 2 )); then
    local -a assertions=(
%s    )
    _describe assertion assertions
    return
  fi
  shift words
  (( CURRENT-- ))
  case $words[1] in
%s  esac
}
if [[ $funcstack[1] == _selfcheck ]]; then _selfcheck "$@"; else compdef _selfcheck selfcheck; fi
`, &names, &cases)
}

func fishCompletion(commands []completable) string {
	quote := strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace
	value := func(flag checks.Flag) string {
		return map[offer]string{
			offerNothing: " -f", offerChoices: " -f -a '" + strings.Join(flag.Choices, " ") + "'",
			offerDirs: " -f -a '(__fish_complete_directories)'", offerFiles: " -F", offerCommands: " -f -a '(__fish_complete_command)'",
		}[offerFor(flag)]
	}
	var script strings.Builder
	script.WriteString("complete -c selfcheck -f\nfunction __selfcheck_is; set -l words (commandline -opc); test \"$words[2]\" = $argv; end\n")
	for _, c := range commands {
		within := fmt.Sprintf("complete -c selfcheck -n '__selfcheck_is %s'", c.name)
		fmt.Fprintf(&script, "complete -c selfcheck -n __fish_use_subcommand -a %s -d '%s'\n%s%s\n", c.name, quote(c.summary), within, value(c.argument))
		for _, flag := range c.flags {
			fmt.Fprintf(&script, "%s -l %s -d '%s'", within, flag.Name, quote(flag.Usage))
			if flag.Arg != "" {
				script.WriteString(" -r" + value(flag))
			}
			script.WriteString("\n")
		}
	}
	return script.String()
}
