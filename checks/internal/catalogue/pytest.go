package catalogue

// pytest.
const (
	// *Unknown.* A `conftest.py` or a test module changes `sys.path` as it runs.
	// Remedy: Use pytest's `pythonpath` setting instead.
	TestsEditPath Code = "tests-edit-path"

	// *Warning.* Another test directory, run alone, gets another copy of the module, or none.
	// Remedy: Name the tests in `--via`, or give all of them one copy.
	TestsDisagree Code = "tests-disagree"
)
