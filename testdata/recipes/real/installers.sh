environment backends python=3.13 pip uv pipx setuptools wheel hatchling editables flit-core poetry-core \
	pdm-backend meson-python ninja scikit-build-core maturin cmake six gunicorn setproctitle
environment poetry python=3.13 poetry
