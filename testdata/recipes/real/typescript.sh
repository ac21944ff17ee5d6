# The compiler whose incremental builds are dated.
node_packages typescript typescript@5.9.3
