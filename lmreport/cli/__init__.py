"""The command line: arguments, the terminal, `init` and `diff`."""

from lmreport.cli.commands import main
