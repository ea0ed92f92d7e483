"""Plot data is what a document shows beyond the results. It is bounded in size, and never stored."""

from lmreport.plot_data.gather import gather_plot_data
from lmreport.plot_data.interaction_evidence import interaction_strengths
from lmreport.plot_data.types import Association, Contrast, Effect, ModelPlotData, PlotData, Scale
