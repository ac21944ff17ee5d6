for version in 3.8 3.9 3.10 3.11 3.12 3.13 3.14 3.15; do
	environment "python-$version" "python=$version"
done
for version in 3.13 3.14; do
	environment "python-${version}t" "python=$version" python-freethreading
done
environment old-python python=3.7
# Tools that rewrite or trace code, which work in other ways from 3.12.
for version in 3.10 3.14; do
	environment "rewriters-$version" "python=$version" typeguard beartype coverage debugpy
done
