"""This package is the command line: its arguments, the terminal, `init` and `diff`."""

from lmreport.cli.commands import main
