package sandbox

import "os/exec"

func (*Runner) isolate(*exec.Cmd) {}

func killGroup(cmd *exec.Cmd) error { return cmd.Process.Kill() }
