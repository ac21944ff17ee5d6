//go:build realtools

package pymem

import (
	"os"
	"path/filepath"
	"testing"

	"selfcheck/internal/files"
)

func TestRealEveryVersion(t *testing.T) {
	tools := os.Getenv("SELFCHECK_TOOLS")
	pythons := files.Host().Glob(tools, "python-*/bin/python")
	if tools == "" || len(pythons) == 0 {
		t.Fatal("SELFCHECK_TOOLS must name a directory that holds python-*/bin/python")
	}
	for _, python := range pythons {
		t.Run(filepath.Base(filepath.Dir(filepath.Dir(python))), func(t *testing.T) {
			compareWithOwnReport(t, python)
			checkLoadTimes(t, python)
		})
	}
}
