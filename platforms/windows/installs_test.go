//go:build platforms && windows

package windows

import "testing"

func TestUserSite(t *testing.T) {
	w := newWorld(t)
	w.write(`..\AppData\Roaming\Python\Python312\site-packages\acme.py`, "")
	base := tool("windows-python", "python.exe")
	w.run(base, "-c", "import acme")
	w.check(pass, "import", "acme", "--python", base)
	w.mcp(pass, base, "-m", "acme")
}
