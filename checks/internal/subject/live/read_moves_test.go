package live

import "testing"

func TestShortenedLibraryNames(t *testing.T) {
	for path, want := range map[string]string{
		"/l/libz.so.1.2": "/l/libz.so.1", "/l/libz.so.1": "", "/l/libz.so": "", "/l/libz.so.old": "/l/libz.so",
		"/l/libz.so~": "/l/libz.so", "/a.so.d/plain": "", "plain": "",
	} {
		if got := shortened(path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
