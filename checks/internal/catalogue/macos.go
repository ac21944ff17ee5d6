package catalogue

// macOS.
const (
	// The `.pth` file that leads to the module has the `hidden` flag, so Python skips it.
	// Remedy: Run `chflags nohidden` on the file.
	PthHidden Code = "pth-hidden"
)
