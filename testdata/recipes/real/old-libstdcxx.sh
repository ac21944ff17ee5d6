# A C++ runtime that is older than the libraries of the science environment need.
environment old-libstdcxx libstdcxx-ng=9.3.0
