package process

import (
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"selfcheck/checks/internal/core"
	"selfcheck/internal/files"
	"selfcheck/internal/host"
)

func TestTheDraftHasTheProcessBeforeItIsExamined(t *testing.T) {
	cmd := exec.Command("git", "hash-object", "--stdin") // waits for its input
	if runtime.GOOS == "windows" {
		cmd = exec.Command("cmd", "/d")
	}
	cmd.Env, cmd.Dir = []string{"HOME=" + t.TempDir()}, os.TempDir()
	input, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = input.Close(), cmd.Wait() })

	var draft core.Draft
	var during int
	r := core.NewReaders(t.Context(), &host.Host{Now: time.Now, Files: files.Host()}, nil, nil)
	err = Each(r, &draft, Selection{PID: cmd.Process.Pid}, func(*core.Readers, *core.Draft, *Process) (FollowUp, error) {
		during = len(draft.Pack().Evidence)
		return FollowUp{}, nil
	})
	if after := len(draft.Pack().Evidence); err != nil || during == 0 || after != during {
		t.Errorf("%d facts during the examination and %d after it: %v", during, after, err)
	}
}
