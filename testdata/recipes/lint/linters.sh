environment lint golangci-lint ruff mypy
environment actionlint actionlint
