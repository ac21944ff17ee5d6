debian python3-venv python3-setuptools pypy3 pypy3-venv gcc libc6-dev strace procps zsh fish man-db
command -v cargo >/dev/null || debian cargo
command -v npx >/dev/null || debian npm
