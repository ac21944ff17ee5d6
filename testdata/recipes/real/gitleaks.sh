# gitleaks VERSION builds DIR/gitleaks/gitleaks, and puts its rules beside it.
gitleaks() {
	prefix=$dir/gitleaks
	module=github.com/zricethezav/gitleaks/v8@$1
	[ "$(cat "$prefix/.specs" 2>/dev/null)" = "$module" ] && return
	echo "installing $module"
	rm -rf "$prefix"
	mkdir -p "$prefix"
	GOBIN=$(cd "$prefix" && pwd) go install "$module"
	cp "$(go env GOMODCACHE)/$module/config/gitleaks.toml" "$prefix/"
	echo "$module" >"$prefix/.specs"
}

gitleaks v8.30.1
