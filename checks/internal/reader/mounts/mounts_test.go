//go:build unix

package mounts

import "testing"

func TestSourcesGetTheHostsNames(t *testing.T) {
	ours := "1 0 8:1 / / rw - ext4 /dev/a rw\n2 1 8:2 /@home /home rw - btrfs /dev/b rw\n"
	theirs := "7 0 0:50 / / rw - overlay overlay rw\n" +
		"8 7 8:2 /@home/my\\040app /app rw - btrfs /dev/b rw\n" +
		"9 8 8:1 /srv/main.js//deleted /app/main.js rw - ext4 /dev/a rw\ncut short\n"
	table := relate(parse(theirs), parse(ours))
	for file, want := range map[string]Mount{
		"/usr/bin/node":  {Point: "/"},
		"/app/lib/a.js":  {Point: "/app", Source: "/home/my app"},
		"/app/main.js":   {Point: "/app/main.js", Source: "/srv/main.js", Unlinked: true},
		"/application/a": {Point: "/"},
	} {
		if got, _ := table.Over(file); got != want {
			t.Errorf("%s: got %+v, want %+v", file, got, want)
		}
	}
}
