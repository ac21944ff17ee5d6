# Two small Debian systems for qemu, each a kernel and a root that is booted as
# an initramfs. Their packages are unpacked and never installed, so the host
# gains neither a kernel nor a second architecture.
debian qemu-system-x86 qemu-system-arm cpio python3

# guest ARCH PACKAGE... creates DIR/vm-ARCH/kernel and DIR/vm-ARCH/root.cpio.
guest() (
	arch=$1
	prefix=$dir/vm-$arch
	shift
	[ "$(cat "$prefix/.specs" 2>/dev/null)" = "$*" ] && return
	echo "unpacking for $arch: $*"
	rm -rf "$prefix"
	work=$prefix/work
	mkdir -p "$work/lists/partial" "$work/archives/partial" "$work/kernel" "$work/root"
	cd "$work"

	# The host's sources, with a package database in which nothing is installed.
	: >status
	cat >apt.conf <<-END
		APT::Architecture "$arch";
		#clear APT::Architectures;
		APT::Architectures { "$arch"; };
		APT::Install-Recommends false;
		APT::Sandbox::User "$(id -un)";
		#clear APT::Update;
		Acquire::IndexTargets::deb::DEP-11::DefaultEnabled false;
		Dir::State "$work";
		Dir::State::status "$work/status";
		Dir::Cache "$work";
	END
	# A third party's source may be out of reach. What is needed fails below.
	apt-get -c apt.conf -qq update 2>update.log || cat update.log >&2
	apt-get -c apt.conf -qq install --download-only -y "$@" >/dev/null
	image=$(apt-cache -c apt.conf depends "linux-image-cloud-$arch" | sed -n 's/^ *Depends: //p')
	(cd kernel && apt-get -c ../apt.conf -qq download "$image")
	dpkg-deb --fsys-tarfile kernel/*.deb | tar -x -C kernel ./boot
	mv kernel/boot/vmlinuz-* "$prefix/kernel"

	for merged in bin sbin lib lib64; do
		mkdir -p "root/usr/$merged"
		ln -s "usr/$merged" "root/$merged"
	done
	for package in archives/*.deb; do
		dpkg-deb --fsys-tarfile "$package" | tar -xp -C root --keep-directory-symlink \
			--exclude=./usr/share/doc --exclude=./usr/share/man --exclude=./usr/share/locale --exclude=gconv --exclude='*perl*'
	done
	# Compiling the standard library is slow under emulation, and bytecode fits every architecture.
	/usr/bin/python3 -m compileall -q -s root -p / root/usr/lib/python3.*
	(cd root && find . | cpio --quiet -o -H newc -R 0:0) >"$prefix/root.cpio"

	cd "$prefix"
	rm -rf work
	echo "$*" >.specs
)

guest amd64 bash dash coreutils grep sed util-linux mount libc-bin python3 git sudo systemd libpam-systemd dbus-user-session
guest arm64 busybox python3
