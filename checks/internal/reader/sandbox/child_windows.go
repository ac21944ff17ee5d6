package sandbox

import (
	"context"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A child is one program, in a job object of its own.
type child struct{ cmd *exec.Cmd }

func (*Runner) newChild(c Command, stdin, stdout, stderr *os.File) *child {
	cmd := exec.Command(c.Path, c.Args...)
	cmd.Dir, cmd.Env = c.Dir, c.Env.Pairs()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	// It is held back until enclose has put it in its job, so that nothing it starts is outside.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED}
	return &child{cmd}
}

func (c *child) start() error { return c.cmd.Start() }

// wait returns when the child has ended, by itself or with ctx, and ends what it left behind.
func (c *child) wait(ctx context.Context) *os.ProcessState {
	endJob := enclose(c.cmd)
	defer endJob()
	stopWatching := context.AfterFunc(ctx, func() { _ = c.cmd.Process.Kill() })
	defer stopWatching()
	_ = c.cmd.Wait() // the exit code and the context say all that it could
	return c.cmd.ProcessState
}

func unread(*os.File) []byte { return nil }

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// enclose puts a child that has just started in a job object, and lets it run. The
// function that it returns ends all that is left in the job, and so does the end of selfcheck.
func enclose(cmd *exec.Cmd) (end func()) {
	job, _ := windows.CreateJobObject(nil, nil) // without a job, the child itself still ends with its context
	limits := windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION{}
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	_ = cmd.Process.WithHandle(func(child uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(child))
		_, _, _ = resumeProcess.Call(child)
	})
	return func() { _ = windows.CloseHandle(job) }
}
