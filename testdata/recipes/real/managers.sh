environment managers python=3.13 pixi tox nox micromamba
