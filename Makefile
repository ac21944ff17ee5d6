PREFIX  ?= /usr/local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
TOOLS   ?= $(CURDIR)/.tools
TARGETS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
GOBUILD  = CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'

.PHONY: build test clean

build:
	$(GOBUILD) -o bin/selfcheck ./cmd/selfcheck

test:
	CGO_ENABLED=0 go test ./...

clean:
	rm -rf bin dist
