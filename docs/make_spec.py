"""Writes docs/spec.md from the spec's models: python docs/make_spec.py"""

import json
from pathlib import Path

from lmreport.spec.schema import spec_schema

HEAD = """\
# The spec

This page lists every key. `docs/make_spec.py` generates it from the classes that validate a spec.

Names and levels are read as the text that you typed, so `no`, `null`, `010` and `1.10` are not converted. `1e-3` is a
number where a number is expected. A list of one item may be written as that item. A repeated or unknown key is an
error, and so is any YAML tag, or a key that its method or family would ignore.
"""
SECTIONS = {
    "Spec": "Top level",
    "DataSpec": "`data`",
    "ColumnSpec": "`data.columns.NAME`",
    "ModelSpec": "`models.NAME`",
    "Zeros": "`zeros`, as a map",
    "Cluster": "`std_errors`, as a map",
    "MeansSpec": "Each of `means`, as a map",
    "SelectionSpec": "`selections.NAME`",
    "Average": "`average`, as a map",
    "Resample": "`resample`, as a map",
    "ComparisonSpec": "Each of `comparisons`",
    "ReportSpec": "`report`",
}


def choices(schema):
    inner = [*schema.get("anyOf", ()), *schema.get("oneOf", ()), *([schema["items"]] if "items" in schema else [])]
    return list(dict.fromkeys([*schema.get("enum", ()), *(choice for part in inner for choice in choices(part))]))


def line(key, schema):
    default, listed = schema.get("default"), choices(schema)
    shown = "" if default in (None, [], {}) else "`" + json.dumps(default).replace('"', "") + "`"
    options = " [Codes](findings.md)." if key == "fail_on" else f" One of `{'` `'.join(listed)}`." if listed else ""
    options = options.replace("One of", "Any of") if isinstance(default, list) else options
    return f"| `{key}` | {shown} | " + " ".join((schema["description"] + options).split()).replace("|", "\\|") + " |"


def page():
    schema = spec_schema()
    parts, lines = schema["$defs"] | {"Spec": schema}, [HEAD]
    for name, title in SECTIONS.items():
        inherited = parts["ModelSpec"]["properties"] if name == "SelectionSpec" else ()
        lines += [f"## {title}\n\n{parts[name]['description']}\n\n| key | default | meaning |\n| --- | --- | --- |"]
        lines += [*(line(key, value) for key, value in parts[name]["properties"].items() if key not in inherited), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    Path(__file__).with_name("spec.md").write_text(page(), encoding="utf-8")
