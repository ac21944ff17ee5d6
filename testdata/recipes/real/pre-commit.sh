# The hook runner that .pre-commit-hooks.yaml is for.
environment pre-commit pre-commit
