// Package host carries the environment, the working directory and the clock
// in one value, so that nothing below main reads them from globals.
package host

import (
	"cmp"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"selfcheck/internal/files"
)

// Host is the place where selfcheck was started.
type Host struct {
	Env Env
	// Files is the file system as selfcheck sees it.
	Files *files.FS
	// Cwd is absolute and has no links in it.
	Cwd string
	Now func() time.Time
	// User is the person at the keyboard: under sudo, the one who typed it.
	User Account
	// Root reports whether selfcheck has root's powers.
	Root bool
	// Accounts holds User and every other identity that redaction must hide.
	Accounts []Account
	// RunnerPath is PATH as uvx or npx set it, if one of them started selfcheck. Env has the user's own.
	RunnerPath string
}

// Account is a user of the machine. Name and Home are empty when unknown.
type Account struct {
	UID, GID   int
	Name, Home string
}

// New describes the running program.
func New(environ []string, cwd string) *Host {
	env, view := ParseEnv(environ), files.Host()
	own := Account{
		UID:  os.Geteuid(),
		GID:  os.Getegid(),
		Name: cmp.Or(env["USER"], env["LOGNAME"], env["USERNAME"]),
		Home: cmp.Or(env["HOME"], env["USERPROFILE"]),
	}
	recorded := Lookup(own.UID)
	own.Home = cmp.Or(own.Home, recorded.Home)
	h := &Host{Env: env, Files: view, Cwd: view.Real(cwd), Now: time.Now, User: own, Root: own.UID == 0}
	h.Accounts = []Account{own, recorded}
	if uid, err := strconv.Atoi(env["SUDO_UID"]); h.Root && err == nil && uid > 0 {
		h.User = Lookup(uid)
		h.User.Name = cmp.Or(h.User.Name, env["SUDO_USER"])
		h.User.Home = cmp.Or(h.User.Home, env["SUDO_HOME"], own.Home)
		if gid, err := strconv.Atoi(env["SUDO_GID"]); err == nil {
			h.User.GID = gid
		}
		h.Accounts = slices.Insert(h.Accounts, 0, h.User, Account{Name: env["SUDO_USER"]})
	}
	return h
}

// Lookup returns what the system knows of a user id. An id with no entry is
// given the group of the same number.
func Lookup(uid int) Account {
	account := Account{UID: uid, GID: uid}
	if entry, err := user.LookupId(strconv.Itoa(uid)); err == nil {
		account.Name, account.Home = entry.Username, entry.HomeDir
		if gid, err := strconv.Atoi(entry.Gid); err == nil {
			account.GID = gid
		}
	}
	return account
}

// Abs makes a path that the user typed absolute. An empty path stays empty.
func (h *Host) Abs(path string) string { return h.AbsFrom(h.Cwd, path) }

// AbsFrom is Abs for a path that is relative to dir. It expands a leading ~,
// which shells leave alone after an equals sign and in files.
func (h *Host) AbsFrom(dir, path string) string {
	switch {
	case path == "":
		return ""
	case path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/"):
		return h.Files.Join(h.User.Home, "."+path[1:])
	}
	return h.Files.Join(dir, path)
}
