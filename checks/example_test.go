package checks_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"selfcheck/checks"
	"selfcheck/redact"
	"selfcheck/report"
)

// A program gates its own start on a variable, and prints the pack that a bug report needs.
func ExampleCheck_Run() {
	os.Setenv("ACME_SKILL_SOURCE", "/somewhere/else")
	defer os.Unsetenv("ACME_SKILL_SOURCE")

	pack, err := checks.Named("env").Run(context.Background(), checks.Request{
		Settings: map[string]checks.Setting{"expect-unset": {Values: []string{"ACME_SKILL_SOURCE"}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	var text strings.Builder
	if err := pack.Redact(redact.Options{}).WriteText(&text, report.Display{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(pack.Verdict(), pack.Anomalies[0].Code)
	fmt.Println(strings.Contains(text.String(), "ACME_SKILL_SOURCE is set, and must not be."))
	// Output:
	// fail variable-set
	// true
}
