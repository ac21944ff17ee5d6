package sandbox

import "syscall"

func dieWithParent(*syscall.SysProcAttr) {}
