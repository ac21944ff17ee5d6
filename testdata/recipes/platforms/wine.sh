# Wine, and CPython, pip and Node for Windows. Wine is Debian 13's, unpacked with
# its own C library: Debian 12's lacks bcryptprimitives.dll, which Go needs.
#
# FreeType is left out on purpose. With it and no fonts, explorer.exe starts
# itself without end. platforms/testdata/with-wine makes the prefix and starts Wine.
wine_packages="wine64 libwine libc6 libc-bin libunwind8 liblzma5 libgcc-s1 zlib1g libz-mingw-w64"

debian_mirror() {
	apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Identifier: Packages' | head -n 1
}

unpack_wine() (
	root=$dir/wine
	[ "$(cat "$root/.specs" 2>/dev/null)" = "$wine_packages" ] && exit
	echo "installing $wine_packages"
	[ -n "$(debian_mirror)" ] || apt-get update -qq
	rm -rf "$root"
	mkdir -p "$root/apt/lists/partial" "$root/apt/parts"
	cd "$root/apt"
	echo "deb [arch=amd64 signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(debian_mirror) trixie main" >sources.list
	: >status
	set -- -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts="$PWD/parts" \
		-o Dir::State::Lists="$PWD/lists" -o Dir::State::status="$PWD/status" -o Dir::Cache="$PWD" \
		-o APT::Sandbox::User="$(id -un)" -o Acquire::Languages=none
	apt-get "$@" update
	apt-get "$@" download $wine_packages
	for package in *.deb; do
		dpkg-deb -x "$package" "$root"
	done
	cd "$root"
	rm -rf apt
	# Debian's build expects to be installed: its server is chosen by a script, and looks for its tables one level down.
	ln -sf wineserver64 usr/lib/wine/wineserver
	ln -s . usr/share/wine/wine
	# As libwine's post-install script does: Wine loads only DLLs with its mark from here.
	zlib=usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll
	rm -f $zlib
	cp usr/x86_64-w64-mingw32/lib/zlib1.dll $zlib
	printf 'Wine builtin DLL\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0' | dd of=$zlib bs=1 seek=64 conv=notrunc status=none
	echo "$wine_packages" >.specs
)

# windows_environment NAME SPEC... is `environment` for Windows.
windows_environment() (
	export CONDA_OVERRIDE_WIN=10
	environment "$@" --platform win-64
	cd "$dir/$1"
	# micromamba puts pure packages where this system's Python would look.
	for packages in lib/python3*/site-packages; do
		[ -d "$packages" ] || continue
		cp -a "$packages/." Lib/site-packages
		rm -rf lib
	done
	# pip hangs under Wine when Python asks WMI for the system's version.
	rm -f DLLs/_wmi.pyd
)

debian iproute2
unpack_wine
windows_environment windows-python python=3.12 pip setuptools
windows_environment windows-node nodejs=22
