package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	"selfcheck/internal/host"
)

func TestGrandchildEndsWithTheChild(t *testing.T) {
	self, _ := os.Executable()
	args := []string{"-test.run=" + t.Name()}
	switch os.Getenv("GENERATION") {
	case "child":
		grandchild := exec.Command(self, args...)
		grandchild.Env = []string{"GENERATION=grandchild"}
		if grandchild.Start() == nil {
			fmt.Println(grandchild.Process.Pid)
		}
		os.Exit(0)
	case "grandchild":
		time.Sleep(2 * time.Minute)
		os.Exit(0)
	}
	runner := New(host.New(nil, os.TempDir()))
	defer runner.Close()
	out, err := runner.Run(t.Context(), Command{Path: self, Args: args, Env: host.Env{"GENERATION": "child"}})
	pid, _ := strconv.Atoi(strings.TrimSpace(string(out.Stdout)))
	if err != nil || pid == 0 {
		t.Fatalf("no grandchild: %v, %q", err, out.Stdout)
	}
	grandchild, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return // it has gone already
	}
	if event, _ := windows.WaitForSingleObject(grandchild, 30_000); event != windows.WAIT_OBJECT_0 {
		t.Error("the grandchild still runs")
	}
}
