from lmreport.messages import code, emphasis, strong
from lmreport.report.formats.prose import markdown_paragraphs


def test_markdown_keeps_its_styles_links_and_lists_as_paragraphs():
    source = "# Aim\n\n*a* **b** `c`\n[d](https://example.org) <https://example.org>  \ne\n\n1. f\n\n```\ng\n```"
    assert list(markdown_paragraphs(source)) == [
        ("", strong("Aim")),
        ("", f"{emphasis('a')} {strong('b')} {code('c')} d (https://example.org) https://example.org\ne"),
        ("ordered_list", "f"),
        ("fence", "g"),
    ]
