package launcher

import "testing"

func TestRunsItsArguments(t *testing.T) {
	for source, want := range map[string]bool{
		"os.execvp(sys.argv[1], sys.argv[1:])":                                      true,
		"sys.exit(subprocess.call(sys.argv[1:]))":                                   true,
		"cmd = sys.argv[1:]\r\nos.execvpe(cmd[0], cmd, env)":                        true,
		"p.add_argument('cmd', nargs=argparse.REMAINDER)\nsubprocess.run(args.cmd)": true,
		"const [cmd, ...rest] = process.argv.slice(2)\nspawn(cmd, rest)":            true,
		"spawn(process.argv[2], process.argv.slice(3))":                             true,
		"os.execv(sys.executable, [sys.executable] + sys.argv)":                     false,
		"from sys import argv\nos.execvp(argv[1], argv[1:])":                        true,
		"const { argv } = process\nspawn(argv[2], argv.slice(3))":                   true,
		"def main(argv): subprocess.call(argv)\nmain(sys.argv[1:])":                 true,
		"argv = ['git', *words]\nsubprocess.run(argv, check=True)":                  false,
		"os.execv(sys.argv[0], sys.argv)":                                           false,
		"root = sys.argv[1]\nsubprocess.run(['git', '-C', root])":                   false,
		"root = sys.argv[1]\nsubprocess.run(command, cwd=root)":                     false,
		"const args = process.argv.slice(2)\npattern.exec(args[0])":                 false,
	} {
		if runsItsArguments(source) != want {
			t.Errorf("%q: want %v", source, want)
		}
	}
}
