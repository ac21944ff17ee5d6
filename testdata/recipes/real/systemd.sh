# Only systemd-analyze is used. The manager is never started.
command -v systemd-analyze >/dev/null || debian systemd
