"""Data to report on, and the text of each format as a reader sees it."""

import html
import io
import re
import zipfile

import numpy as np
import pandas as pd
import pytest

import lmreport

NOT_A_NUMBER = re.compile(r"\b(?:nan|NaN|None|inf)\b|[−-]0[.,]0+(?!\d)|[\ufdd0-\ufdd2]")


def plots(n=90, seed=1):
    random = np.random.default_rng(seed)
    data = pd.DataFrame(
        {"dose": random.uniform(1, 60, n), "rain": random.normal(size=n), "noise": random.normal(size=n)}
    )
    data["soil"] = np.resize(["clay", "loam", "sand"], n)
    data["area"] = random.uniform(1, 3, n)
    data["crop"] = 20 + data.dose * np.where(data.soil == "sand", 0.1, 0.5) + 3 * data.rain + random.normal(0, 2, n)
    data["pests"] = random.poisson(data.area * np.exp(1 + 0.4 * data.rain))
    data["sick"] = np.where(random.random(n) < 1 / (1 + np.exp(-1.5 * data.rain)), "yes", "no")
    return data


def build(folder, spec, data=None, formats=("html",), **options):
    """The folder, once the report is in it."""
    lmreport.run(spec, plots() if data is None else data, folder, formats=formats, **options)
    return folder


def _spaced(text):
    return " ".join(text.split())


def html_text(page):
    page = page if isinstance(page, str) else (page / "report.html").read_text("utf-8")
    page = re.sub(r"(?s)<style>.*?</style>|</?(?:em|strong|code|b)>", "", page)
    return _spaced(html.unescape(re.sub("<[^>]*>", " ", page)))


def word_xml(folder):
    return zipfile.ZipFile(folder / "report.docx").read("word/document.xml").decode()


def word_text(folder):
    return _spaced(html.unescape(re.sub("<[^>]*>", "", word_xml(folder).replace("</w:p>", " "))))


def pdf_of(folder):
    import pypdf

    return pypdf.PdfReader(io.BytesIO((folder / "report.pdf").read_bytes()))


def pdf_text(folder):
    return _spaced(" ".join(page.extract_text() for page in pdf_of(folder).pages))


def need_pdf():
    try:
        import weasyprint  # noqa: F401
    except OSError:
        pytest.skip("PDF needs the Pango system library")
