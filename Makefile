PREFIX   ?= /usr/local
VERSION  ?= $(shell git describe --tags --always --dirty 2>/dev/null)
TOOLS    ?= $(CURDIR)/.tools
FUZZTIME ?= 1m
TARGETS  := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
GOBUILD   = go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'

export CGO_ENABLED = 0

.PHONY: build share install dist test test-real test-platforms lint fuzz bench clean

build:
	$(GOBUILD) -o bin/selfcheck ./cmd/selfcheck

# The man page and the completions, laid out as they are installed.
share: build
	mkdir -p bin/share/man/man1 bin/share/bash-completion/completions bin/share/zsh/site-functions bin/share/fish/vendor_completions.d
	bin/selfcheck man >bin/share/man/man1/selfcheck.1
	bin/selfcheck completion bash >bin/share/bash-completion/completions/selfcheck
	bin/selfcheck completion zsh >bin/share/zsh/site-functions/_selfcheck
	bin/selfcheck completion fish >bin/share/fish/vendor_completions.d/selfcheck.fish

install: share
	mkdir -p "$(DESTDIR)$(PREFIX)/bin" "$(DESTDIR)$(PREFIX)/share"
	install -m 755 bin/selfcheck "$(DESTDIR)$(PREFIX)/bin/selfcheck"
	cd bin && for file in $$(find share -type f); do \
		mkdir -p "$(DESTDIR)$(PREFIX)/$${file%/*}" && install -m 644 $$file "$(DESTDIR)$(PREFIX)/$$file" || exit; \
	done

# Archives, wheels, npm packages and Debian packages; see docs/releasing.md.
dist: share
	testdata/tools/get $(TOOLS) real/packaging
	rm -rf dist
	for target in $(TARGETS); do \
		name=selfcheck-$(or $(VERSION),dev)-$${target%/*}-$${target#*/}; \
		GOOS=$${target%/*} GOARCH=$${target#*/} $(GOBUILD) -o dist/$$name/bin/ ./cmd/selfcheck && \
		cp -R bin/share README.md docs dist/$$name && \
		WHEEL=$(TOOLS)/packaging/bin/wheel packaging/pack $$target $(or $(VERSION),dev) dist/$$name && \
		rm -r dist/$$name || exit; \
	done
	cd dist && $$(command -v sha256sum || echo shasum -a 256) selfcheck* >SHA256SUMS

# Needs only Go, git and python3.
test:
	go test $(TESTFLAGS) -timeout 30m ./...

# Installs real interpreters, installers and shells, and tests against them.
test-real:
	testdata/tools/get $(TOOLS) real
	SELFCHECK_TOOLS=$(TOOLS) go test $(TESTFLAGS) -tags realtools -timeout 40m -run '^TestReal' ./...

# Tests under Wine and in virtual machines; see docs/platforms.md.
test-platforms:
	testdata/tools/get $(TOOLS) platforms
	SELFCHECK_TOOLS=$(TOOLS) go test $(TESTFLAGS) -tags platforms -count 1 -timeout 25m ./platforms

# The linter's cache is this checkout's own, since a shared one reports the paths of another.
lint:
	testdata/tools/get $(TOOLS) lint
	for target in $(TARGETS); do GOOS=$${target%/*} GOARCH=$${target#*/} go vet ./... || exit; done
	GOLANGCI_LINT_CACHE=$(CURDIR)/bin/lint-cache $(TOOLS)/lint/bin/golangci-lint run
	$(TOOLS)/actionlint/bin/actionlint .github/workflows/*.yml
	$(TOOLS)/lint/bin/ruff check --no-cache .
	for probes in $$(dirname checks/internal/reader/*/*.py | uniq); do $(TOOLS)/lint/bin/mypy --strict --cache-dir=/dev/null $$probes/*.py || exit; done

# Go fuzzes one target at a time.
fuzz:
	for package in $$(go list ./...); do for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
		echo $$target; go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x $$package || exit; \
	done; done

bench: build
	testdata/tools/get $(TOOLS) real/science
	SELFCHECK_TOOLS=$(TOOLS) go run ./bench $(BENCHFLAGS)

clean:
	rm -rf bin dist
