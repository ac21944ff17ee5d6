package sandbox

import (
	"os"
	"os/exec"
)

func (*Runner) isolate(*exec.Cmd) {}

func unread(*os.File) []byte { return nil }

func killGroup(cmd *exec.Cmd) error { return cmd.Process.Kill() }
