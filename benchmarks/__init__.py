"""Time and memory, as `make bench` measures them. docs/performance.md has the method."""
