package sandbox

import (
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// isolate holds the child back until enclose has put it in its job, so that nothing it starts is outside.
func (*Runner) isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED}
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
