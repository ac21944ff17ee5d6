package interpreter

import "selfcheck/checks/internal/reader/pytest"

// Tests is the run of pytest that --via names, and what it means for the module in question.
type Tests struct {
	*pytest.Run
	pytest.Outlook
}
