package phrase

// Hints that need the user's shell, which on Windows is taken to be PowerShell.

import (
	"runtime"

	"selfcheck/report"
)

const powerShell = runtime.GOOS == "windows"

// Unset is the command that removes a variable from the shell.
func Unset(name report.Name) report.Message {
	if powerShell {
		return report.Say("Remove-Item Env:%s", name)
	}
	return report.Say("unset %s", name)
}

// WithoutVariable says how to start a command without a variable.
func WithoutVariable(name report.Name) report.Message {
	if powerShell {
		return report.Say("after %s", Unset(name))
	}
	return report.Say("with env -u %s in front", name)
}

// StartUpSettings names where a shell gets its variables from.
func StartUpSettings() report.Message {
	if powerShell {
		return report.Say("your account's environment variables or $PROFILE")
	}
	return report.Say("your shell's start-up files")
}

// Both is two commands on one line, of which the second runs if the first succeeds.
func Both(first, second report.Message) report.Message {
	if powerShell && !first.Empty() && !second.Empty() {
		return report.Say("%s; if ($?) { %s }", first, second) // the PowerShell that Windows ships has no &&
	}
	return report.Join(" && ", first, second)
}

// Rehash is the step after which the shell searches PATH afresh.
func Rehash() report.Message {
	if powerShell {
		return report.Say("open a new terminal")
	}
	return report.Say("run %s", report.Command("hash -r"))
}
