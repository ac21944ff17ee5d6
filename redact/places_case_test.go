package redact

import "testing"

func TestPathsOnADriveIgnoreCase(t *testing.T) {
	p := newPaths(Options{Homes: []string{`C:\Users\Jo`}, NoDisk: true})
	for name, want := range map[string]string{
		`c:\users\JO\Bank\a.py`: "<dir>/a.py", `C:\Users\Jo\bank\a.py`: "<dir>/a.py", `C:\USERS\JO`: "~",
		`C:\WINDOWS\system32\cmd.exe`: "C:/Windows/system32/cmd.exe",
	} {
		if got := p.hide(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
