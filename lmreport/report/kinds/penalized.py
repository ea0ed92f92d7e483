"""A penalized model says why it has no standard errors. `ModelResult.has_errors` removes what would need them."""

from lmreport.report.kinds import KindReport

REPORT = KindReport(
    texts={"inference": "no_errors.note", "fit": "no_errors.fit_note", "residuals": "no_errors.residuals"},
    reworded={
        "notes.ratio": "no_errors.ratio",
        "notes.coefficients": "no_errors.coefficients",
        "groups.plot": "no_errors.groups_plot",
        "sentences.between": "no_errors.between",
        "sentences.unbounded": "no_errors.unbounded",
    },
)
