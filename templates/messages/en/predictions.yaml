predictions:
  caption: "Predictions of {model}: {response}"
  averaged: Predictions averaged over the models
  confidence: "CI: confidence interval, for the mean of all rows with these predictor values."
  new_row: "PI: prediction interval, for one new row."
  original: "Predictions of {model} in the original units: {response}"
  medians: "Back-transforming gives the median. CI: confidence interval, for that median. PI: prediction interval, for one new row."
  smearing: "The mean is corrected for the transformation by Duan's smearing method."
  extrapolates: ‡ Outside the range of the data.
  file: "Predictions for the {rows} {rows:|row|rows} of the given file are in the folder `predictions`, beside this report."

holdout:
  "null": No predictors
  note: "These rows were not used to fit any model. RMSE: root mean squared error. MAE: mean absolute error. Bias: mean of observed minus predicted. A useful model has smaller errors than the one with no predictors."
  sampled: "The figure shows a random sample of the {rows} held-out rows; the table uses them all."
  plot: "Predictions of {model} on the held-out rows"

findings:
  extrapolation:
    title: Extrapolation
    text: "{rows} {rows:|prediction lies|predictions lie} outside the observed range of {variables:code}. The data cannot show that the model holds there, and the intervals do not allow for that. Keep `predict` within the range, or treat {rows:|it|them} as a guess."
  holdout_unscored:
    title: Held-out rows not scored
    text: "{rows} of {total} held-out rows could not be scored, because of a missing value, a weight of zero or a level that the model has no estimate for. The prediction errors describe only the other rows, and may mislead if the unscored ones are different. Fill in the missing values, or choose another `data.holdout`."
    empty: "No row meets the condition of `data.holdout`, so nothing shows how the model does on new rows. Check that condition against the data."
