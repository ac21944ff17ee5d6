package services

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/coreos/go-systemd/v22/unit"
)

// fillSpecifiers leaves a specifier that it has no value for as it is, and notes it as open.
func (u unitReader) fillSpecifiers(text string) string {
	var filled strings.Builder
	for {
		before, after, _ := strings.Cut(text, "%")
		if after == "" {
			return filled.String() + text
		}
		value, known := u.specifier(after[0])
		if !known {
			value = "%" + after[:1]
		}
		if !known && isVariableName(after[:1]) {
			u.Open = append(u.Open, value)
		}
		filled.WriteString(before + value)
		text = after[1:]
	}
}

// specifier describes the manager's account, and not that of User=, as systemd does.
func (u unitReader) specifier(letter byte) (value string, known bool) {
	prefix, instance, templated := nameParts(u.Name)
	lastPart := prefix[strings.LastIndex(prefix, "-")+1:]
	byScope := func(system, user string) string {
		if u.PerUser {
			return user
		}
		return system
	}
	xdg := userDirsOf(u.q.Host)
	switch letter {
	case '%':
		value = "%"
	case 'n':
		value = u.Name
	case 'N':
		value = strings.TrimSuffix(u.Name, unitSuffix)
	case 'p':
		value = prefix
	case 'P':
		value = unit.UnitNameUnescape(prefix)
	case 'i':
		value = instance
	case 'I':
		value = unit.UnitNameUnescape(instance)
	case 'j':
		value = lastPart
	case 'J':
		value = unit.UnitNameUnescape(lastPart)
	case 'f':
		value = unit.UnitNamePathUnescape(prefix)
		if templated {
			value = unit.UnitNamePathUnescape(instance)
		}
	case 'y':
		value = u.fsys.Real(u.File)
	case 'Y':
		value = filepath.Dir(u.fsys.Real(u.File))
	case 'h':
		value = u.manager.Home
	case 'u':
		value = u.manager.Name
	case 'U':
		value = strconv.Itoa(u.manager.UID)
	case 'G':
		value = strconv.Itoa(u.manager.GID)
	case 't':
		value = byScope("/run", xdg.runtime)
	case 'E':
		value = byScope("/etc", xdg.config)
	case 'D':
		value = byScope("/usr/share", xdg.data)
	case 'C':
		value = byScope("/var/cache", xdg.cache)
	case 'S':
		value = byScope("/var/lib", xdg.state)
	case 'L':
		value = byScope("/var/log", filepath.Join(xdg.state, "log"))
	case 'T':
		value = "/tmp"
	case 'V':
		value = "/var/tmp"
	case 'H':
		value = hostName()
	case 'l':
		value, _, _ = strings.Cut(hostName(), ".")
	default:
		return "", false
	}
	return value, true
}

func hostName() string {
	name, _ := os.Hostname()
	return name
}
