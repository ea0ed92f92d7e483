"""The report's words, from one catalogue for each language."""

from __future__ import annotations

from lmreport.findings import Finding


def finding_message(finding: Finding, language: str) -> str:
    return f"{finding.code}: {dict(finding.values)}"
