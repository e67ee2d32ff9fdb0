# Written by stages/find_java.py.
missing_runtimes: []
