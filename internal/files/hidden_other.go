//go:build !darwin

package files

// Hidden reports false, since the flag that chflags hidden sets belongs to macOS.
func (*FS) Hidden(string) bool { return false }
