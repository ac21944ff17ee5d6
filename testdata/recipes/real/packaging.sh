# What `make dist` packs with.
environment packaging python=3.13 wheel
command -v npm >/dev/null || debian npm
command -v zip >/dev/null || debian zip
command -v dpkg-deb >/dev/null || debian dpkg
