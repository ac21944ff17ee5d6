package launcher

import (
	"regexp"
	"slices"
	"strings"

	"selfcheck/checks/internal/reader/executable"
	"selfcheck/internal/host"
)

func (w *walk) env(name string, c Call, _ *executable.Program) Kind {
	w.via(name)
	o := options{}
	rest := o.cut(c.Args, "-u --unset -C --chdir -S --split-string -P")
	if line := o.last("-S", "--split-string"); line != "" {
		s := &interpreter{fsys: w.Files, Call: c, foreign: &w.Foreign}
		words, err := s.split(line)
		w.noteShell(line, s)
		if err != nil {
			return Opaque
		}
		rest = o.cut(append(words, rest...), "-u --unset -C --chdir")
	}
	c.Env = c.Env.Without(o.all("-u", "--unset")...)
	if len(rest) > 0 && rest[0] == "-" {
		o["-i"], rest = []string{""}, rest[1:]
	}
	if o.has("-i", "--ignore-environment") {
		c.Env = host.Env{}
	}
	var assigned []string
	for ; len(rest) > 0 && strings.Contains(rest[0], "="); rest = rest[1:] {
		assigned = append(assigned, rest[0])
	}
	slices.Reverse(assigned) // env keeps the last of a name, and ParseEnv the first
	c.Env = c.Env.With(host.ParseEnv(assigned))
	if len(rest) == 0 || o.has("-P") {
		return Opaque
	}
	if _, set := c.Env["PATH"]; !set {
		c.Env = c.Env.With(host.Env{"PATH": "/bin:/usr/bin"}) // execvp's own
	}
	return w.follow(Call{rest[0], rest[1:], c.Env, w.Files.Join(c.Cwd, o.last("-C", "--chdir"))})
}

const containerValued = `-e --env --env-file -v --volume --mount -p --publish --name --network --net -w --workdir -u --user
	--entrypoint --platform --pull -l --label --add-host -m --memory --cpus --cap-add --cap-drop --security-opt --gpus --device --tmpfs -h --hostname --dns`

func (w *walk) container(name string, c Call, _ *executable.Program) Kind {
	w.via(name)
	if len(c.Args) == 0 || c.Args[0] != "run" {
		return Container
	}
	// After a flag that is not known to be a switch, the next word may be its value, and a secret.
	o := options{}
	rest := o.cut(c.Args[1:], containerValued)
	if len(rest) == 0 || !o.only(containerValued+" -i -t -it --rm --init --interactive --read-only -q --quiet") {
		return Container
	}
	image := regexp.MustCompile(`^[a-z0-9][a-z0-9._:/-]*(:[\w.-]+)?(@sha256:[0-9a-f]+)?$`)
	if (len(rest) == 1 || strings.ContainsAny(rest[0], "/:")) && image.MatchString(rest[0]) {
		w.Detail = rest[0]
	}
	return Container
}
