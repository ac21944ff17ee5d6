package procinfo

import (
	"os"
	"slices"
	"testing"

	"selfcheck/internal/files"
)

func TestHostProcIsNotFollowed(t *testing.T) {
	running := start(t, shell(t, waitScript))
	t.Setenv("HOST_PROC", t.TempDir())
	p := running.read()
	if p.Name != "sh" || p.Exe == "" || !slices.Equal(p.Args, running.Args) {
		t.Errorf("got %+v", p)
	}
	if !slices.Contains(must(allPIDs()), running.pid()) {
		t.Error("the process is not listed")
	}
}

func TestStatusAgreesWithGopsutil(t *testing.T) {
	id := start(t, shell(t, waitScript)).pid()
	byGopsutil := func(id int) (int, int, error) { return groupAndOwner(handle(id)) }
	for _, read := range []func(int) (int, int, error){byGopsutil, groupAndOwnerFromStatus} {
		if pid, uid, err := read(id); pid != id || uid != os.Getuid() || err != nil {
			t.Errorf("got %d, %d, %v", pid, uid, err)
		}
	}
}

func TestRootFollowsAbsoluteLinksButNoMagicOnes(t *testing.T) {
	running := start(t, shell(t, waitScript))
	root := running.read().Root(files.Host())
	check(os.Symlink(running.Dir, running.Dir+"/absolute"))
	if !root.IsDir(running.Dir + "/absolute") {
		t.Error("an absolute link is not followed")
	}
	if root.Exists("/proc/self/root/") {
		t.Error("a link leads back to our own root")
	}
}
