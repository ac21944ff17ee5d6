//go:build linux && realtools

package mcpconfig

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"selfcheck/internal/host"
)

// stub records how it was started, under the name that is its first argument.
const stub = "#!/bin/sh\n{ printf '%%s\\n' \"$0\" \"$(pwd -P)\" \"$@\" --; /usr/bin/env; } >'%s'/\"$1\"\n"

// watched are the variables that are compared. Clients and the stub's shell add others of their own.
var watched = strings.Fields("FROM_A FROM_B PLACE VALUE REGION API_TOKEN DATABASE_URL LANG PYTHONPATH NODE_PATH LD_LIBRARY_PATH CLASSPATH")

// start is how a server was started or would be. The zero value is not at all.
type start struct {
	Command, Cwd string
	Args         []string
	Env          host.Env
}

// trial is a world in which a real client is started once.
type trial struct {
	*world
	names []string
}

func (tr *trial) records() string { return tr.path("/records") }

// isolated returns a command with no network, no other process in sight, a clean environment and a time limit.
func (tr *trial) isolated(program string, args ...string) *exec.Cmd {
	tools := os.Getenv("SELFCHECK_TOOLS")
	programs, _ := filepath.Glob(filepath.Join(tools, "clients/node_modules", program))
	if tools == "" || len(programs) == 0 {
		tr.Fatalf("%s is not in SELFCHECK_TOOLS; run make test-real", program)
	}
	line := strings.Fields("-s KILL 240 unshare --user --map-root-user --net --pid --fork --kill-child --mount-proc")
	cmd := exec.Command("timeout", slices.Concat(line, programs[:1], args)...)
	cmd.Dir, cmd.Env = tr.Cwd, tr.environ()
	return cmd
}

func (tr *trial) environ() (env []string) {
	for name, value := range tr.Env {
		env = append(env, name+"="+value)
	}
	return env
}

// list runs a client's command that tries each server. Its status is not judged, since some configs are meant to be refused.
func (tr *trial) list(program string) map[string]start {
	out, err := tr.isolated(program, "mcp", "list").CombinedOutput()
	tr.Logf("%v: %.600s", err, out)
	if err != nil && !bytes.Contains(out, []byte("invalid")) {
		tr.Fatal("the client did not get as far as its config")
	}
	return tr.recorded()
}

func (tr *trial) recorded() map[string]start {
	started := map[string]start{}
	for _, name := range tr.names {
		text, err := os.ReadFile(filepath.Join(tr.records(), name))
		if err != nil {
			continue
		}
		head, variables, _ := strings.Cut(string(text), "\n--\n")
		lines, env := strings.Split(head, "\n"), host.Env{}
		for _, line := range strings.Split(variables, "\n") {
			variable, value, _ := strings.Cut(line, "=")
			env[variable] = value
		}
		started[name] = start{lines[0], lines[1], lines[2:], env.Only(watched...)}
	}
	return started
}

func askGemini(tr *trial) map[string]start { return tr.list(".bin/gemini") }

// askOpencode takes the program from the package for the platform, since its launcher needs an install script.
func askOpencode(tr *trial) map[string]start { return tr.list("opencode-linux-*/bin/opencode") }

// askCodex has the application server list its servers, which it starts for that.
func askCodex(tr *trial) map[string]start {
	cmd := tr.isolated(".bin/codex", "app-server")
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		tr.Fatal(err)
	}
	fmt.Fprintf(in, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"test","version":"1"}}}
{"method":"initialized"}
{"id":2,"method":"thread/start","params":{"cwd":%q,"sandbox":"read-only"}}
`, tr.Cwd)
	answered := false
	for decoder := json.NewDecoder(bufio.NewReader(out)); !answered; {
		var reply struct {
			ID     int
			Error  any
			Result struct{ Thread struct{ ID string } }
		}
		if err := decoder.Decode(&reply); err != nil {
			tr.Fatalf("codex did not answer: %v", err)
		}
		answered = reply.ID == 3 || reply.Error != nil
		if reply.Error != nil {
			tr.Log(reply.Error)
		} else if reply.ID == 2 {
			fmt.Fprintf(in, `{"id":3,"method":"mcpServerStatus/list","params":{"threadId":%q}}`+"\n", reply.Result.Thread.ID)
		}
	}
	in.Close()
	_, _ = io.Copy(io.Discard, out)
	_ = cmd.Wait() // it has answered
	return tr.recorded()
}

// askCopilot takes the entries that Copilot prints. It starts none without a login.
func askCopilot(tr *trial) map[string]start {
	out, err := tr.isolated("@github/copilot-linux-*/copilot", "mcp", "list", "--json").Output()
	var printed struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
			Enabled *bool
		}
	}
	if err = cmp.Or(err, json.Unmarshal(out, &printed)); err != nil {
		tr.Fatalf("%v: %s", err, out)
	}
	listed := map[string]start{}
	for name, entry := range printed.MCPServers {
		if entry.Enabled == nil || *entry.Enabled {
			listed[name] = start{Command: entry.Command, Args: entry.Args}
		}
	}
	return listed
}

func (tr *trial) predicted(name string) start {
	q := tr.Query
	q.Name = name
	found := Find(q).Servers
	if len(found) == 0 || found[0].Off != nil {
		return start{}
	}
	s := found[0]
	if tr.Client == "copilot" {
		return start{Command: s.Command, Args: s.Args}
	}
	return start{s.Command, s.Cwd, s.Args, s.Env.Only(watched...)}
}

// checkVerdict holds the command to a pass for the file that started, and to none where nothing did.
func (tr *trial) checkVerdict(binary, name string, real start) {
	args := []string{"mcp", name, "--client", tr.Client}
	if real.Command != "" {
		args = append(args, "--expect", real.Command)
	}
	cmd := exec.Command(binary, args...)
	cmd.Dir, cmd.Env = tr.Cwd, tr.environ()
	out, _ := cmd.CombinedOutput()
	// An entry with a reference may rightly fail though it starts.
	passed, plain := cmd.ProcessState.Success(), !strings.HasPrefix(name, "reference")
	if plain && passed != (real.Command != "") {
		tr.Errorf("%s started %q, but:\n%s", name, real.Command, out)
	}
}

// TestRealGeminiExtensionSwitches asks for the list of extensions, since gemini mcp list
// also tries the servers of those that are off, which a session does not.
func TestRealGeminiExtensionSwitches(t *testing.T) {
	tr := &trial{world: newWorld(t)}
	tr.Client, tr.Cwd = "gemini", tr.path("")
	tr.Env = host.Env{"HOME": tr.Home, "PATH": searchPath(t), "GEMINI_CLI_TRUST_WORKSPACE": "true"}
	switches := map[string]any{}
	for i, overrides := range []string{"", "!HOME/*", "!HOME/", "!HOME/work/", "!HOME/wor/*", "!HOME/* HOME/work/*", "HOME/work/* !HOME/*"} {
		name := fmt.Sprint("kit", i)
		tr.write("~/.gemini/extensions/"+name+"/gemini-extension.json",
			fmt.Sprintf(`{"name": %[1]q, "version": "1.0.0", "mcpServers": {%[1]q: {"command": "run"}}}`, name))
		switches[name] = map[string]any{"overrides": strings.Fields(strings.ReplaceAll(overrides, "HOME", tr.Home))}
	}
	text, _ := json.Marshal(switches)
	tr.write("~/.gemini/extensions/extension-enablement.json", string(text))

	out, err := tr.isolated(".bin/gemini", "extensions", "list", "--output-format", "json").CombinedOutput()
	var listed []struct {
		Name     string
		IsActive bool
	}
	list := json.NewDecoder(bytes.NewReader(out[max(0, bytes.Index(out, []byte("[\n"))):]))
	if err = cmp.Or(err, list.Decode(&listed)); err != nil || len(listed) != len(switches) {
		t.Fatalf("%v: %s", err, out)
	}
	for _, extension := range listed {
		if predicted := tr.predicted(extension.Name).Command != ""; predicted != extension.IsActive {
			t.Errorf("%v: predicted %t", switches[extension.Name], predicted)
		}
	}
}

func TestRealValidation(t *testing.T) {
	for _, u := range setUps() {
		t.Run(u.client+"/"+u.name, func(t *testing.T) {
			t.Parallel()
			tr := &trial{world: newWorld(t), names: []string{"acme"}}
			u.lay(tr.world)
			tr.Env["PATH"] = searchPath(t)
			tr.write("/records/.keep", "")
			if err := os.Chmod(tr.write("~/run", fmt.Sprintf(stub, tr.records())), 0o700); err != nil {
				t.Fatal(err)
			}
			// Codex and Copilot only print the entry.
			line := map[string]string{
				"gemini": ".bin/gemini mcp list", "opencode": "opencode-linux-*/bin/opencode mcp list",
				"codex": ".bin/codex mcp list --json", "copilot": "@github/copilot-linux-*/copilot mcp list --json",
			}[u.client]
			words := strings.Fields(line)
			out, err := tr.isolated(words[0], words[1:]...).CombinedOutput()
			printed := err == nil && slices.Contains(words, "--json") && bytes.Contains(out, []byte(tr.path("~/run")))
			if started := printed || len(tr.recorded()) > 0; started != u.starts || len(out) == 0 {
				t.Errorf("started: %t; %v: %.600s", started, err, out)
			}
		})
	}
}

func searchPath(t *testing.T) string {
	node, err := exec.LookPath("node")
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Dir(node) + ":/usr/bin:/bin"
}

func TestRealClients(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "selfcheck")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "selfcheck/cmd/selfcheck").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, c := range realClients {
		for _, sc := range c.scenarios {
			t.Run(c.name+"/"+sc.name, func(t *testing.T) {
				t.Parallel()
				tr := c.prepare(t, sc)
				// Predictions come first, since a client may rewrite its files.
				predictions := map[string]start{}
				for _, name := range tr.names {
					predictions[name] = tr.predicted(name)
				}
				started := c.ask(tr)
				if (len(started) == 0) != sc.startsNothing {
					t.Errorf("%d servers started", len(started))
				}
				for _, name := range tr.names {
					if !reflect.DeepEqual(predictions[name], started[name]) {
						t.Errorf("%s:\npredicted %v\n     real %v", name, predictions[name], started[name])
					} else {
						tr.checkVerdict(binary, name, started[name])
					}
				}
				t.Logf("compared %d servers, of which %d started", len(tr.names), len(started))
			})
		}
	}
}
