PREFIX  ?= /usr/local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
TOOLS   ?= $(CURDIR)/.tools
TARGETS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
GOBUILD  = CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'

.PHONY: build test test-real lint clean

build:
	$(GOBUILD) -o bin/selfcheck ./cmd/selfcheck

# Needs only Go, git and python3.
test:
	CGO_ENABLED=0 go test $(TESTFLAGS) ./...

# Installs real interpreters and installers into $(TOOLS), and tests against them.
test-real:
	testdata/tools/get $(TOOLS) real
	SELFCHECK_TOOLS=$(TOOLS) CGO_ENABLED=0 go test $(TESTFLAGS) -tags realtools -timeout 40m -run '^TestReal' ./...

lint:
	testdata/tools/get $(TOOLS) lint
	for target in $(TARGETS); do GOOS=$${target%/*} GOARCH=$${target#*/} CGO_ENABLED=0 go vet ./... || exit; done
	CGO_ENABLED=0 $(TOOLS)/lint/bin/golangci-lint run
	$(TOOLS)/lint/bin/ruff check --no-cache .
	$(TOOLS)/lint/bin/mypy --strict --cache-dir=/dev/null checks/internal/python/*.py

clean:
	rm -rf bin dist
