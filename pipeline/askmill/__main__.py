"""`python -m askmill COMMAND`."""

from askmill.cli.main import main

main()
