environment lint golangci-lint ruff mypy
