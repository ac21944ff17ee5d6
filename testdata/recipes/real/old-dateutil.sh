# A dependency that is older than the matplotlib and pandas of the science environment allow.
environment old-dateutil --no-deps python-dateutil=2.6.1
