"""This module gives the version and finds its files: under `_bundled` in a wheel, beside the package in a checkout."""

from pathlib import Path

VERSION = "0.2.0"

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
MESSAGES = TEMPLATES / "messages"
LANGUAGES = sorted(path.parent.name for path in MESSAGES.glob("*/general.yaml"))
PIPELINES = _ROOT / "pipelines"
