reading:
  comma: comma-separated
  semicolon: semicolon-separated
  tab: tab-separated
  space: space-separated
  delimiter: "separated by `{value}`"
  decimal_comma: decimal comma
  decimal_point: decimal point
  sheet: "sheet `{value}`"
  encoding: "encoding {value}"
  skipped_above: "{value} {value:|line|lines} skipped above the table"
  skipped_below: "{value} {value:|line|lines} skipped below it"

data:
  read: "{rows} {rows:|row was|rows were} read from {files:code} ({reading})."
  simulated: "{rows} rows were simulated, with seed {seed}."
  given: "{rows} rows were given as a data frame."
  filtered: "The filter `{condition}` removed {rows} {rows:|row|rows}."
  held_out: "To test the predictions, {rows} {rows:|row|rows} with `{condition}` {rows:|was|were} held out of every fit."
  left: "That leaves {rows} {rows:|row|rows}, which this section describes."
  counted: "`{column}` gives the number of cases that each row stands for, and the summaries of the other columns count those cases."
  derived: "Computed {columns:|column|columns}: {columns:code}."
  dropped: "{rows} of {total} rows {rows:|was|were} left out for missing values in {columns:code}."
  cases: Cases
  for_models: "For {models}, {text}"
  days: "{days} days"
  numbers: Numeric variables
  numbers_note: "SD: standard deviation."
  quartiles_note: "Q1, Q3: first and third quartiles."
  quartiles_sampled: Medians and quartiles come from a random sample of the rows.
  categories: Categorical variables
  count: n (%)
  more_levels: "{count} more {count:|level|levels}"
  split: "Variables by {by}"
  split_note: Each level shows its number of rows, and its percentage of the rows that are not missing.
  overall: Overall
  mean_sd: Mean (SD)
  mean_sd_cell: "{mean} ({sd})"
  median_quartiles: "Median (Q1,\_Q3)"
  median_quartiles_cell: "{median} ({q1},\_{q3})"

overview:
  caption: "{response} against each other variable, without adjustment"
  trend: Orange lines follow the local average.
  boxes: Each box spans the middle half of the values, with a line at the median.
  proportions: "Dots are observed proportions, with {level} intervals. A numeric variable is split into ranges."
  omitted: "{count} more {count:|variable is|variables are} not shown."

correlations:
  caption: Correlations between the numeric variables
  subtitle: Pearson's r. Predictors with r near 1 or −1 carry much the same information.

findings:
  rows_dropped:
    title: Rows left out
    text: "{rows} of {total} rows {rows:|was|were} left out for missing values in {columns:code}. The results describe the complete rows, and may mislead if the incomplete ones are different. Fill in the missing values if you can; a predictor with many of them may be better left out."
    shared: "{rows} of {total} rows {rows:|was|were} left out for missing values in {columns:code}. These include columns that only other models of this response use, so that all the models have the same rows and can be compared. The results describe the complete rows, and may mislead if the incomplete ones are different. To let each model use every row it can, set `missing: per_model` under `data`."
  empty_level:
    title: Empty level
    text: "No usable row has {levels:code} in `{variable}`, so the model says nothing about {levels:|that level|those levels}; the reference is `{reference}`. If that is a surprise, check `data.filter` and the missing values."
  numeric_codes:
    title: Codes fitted as a slope
    text: "`{variable}` takes only the values {codes}, and was fitted as a numeric predictor with one slope. If the values are codes for categories, that slope means nothing: write `factor({variable})` in the formula."
    lack_of_fit: "`{variable}` spans {count} whole-number values and was fitted with one slope, but it fits clearly better as a factor ({p_value:p}). If the values identify blocks, groups or periods, the slope means nothing and the other terms' tests are distorted: write `factor({variable})` in the formula."
  new_level:
    title: Level not in the fitted data
    text: "{rows} {rows:|row to predict has|rows to predict have} {levels} in `{variable}`, {count:|a level|levels} that the model has no estimate for, so there is no prediction for {rows:|it|them}. Check the spelling, or group rare levels under `data.derive`."
    holdout: "{rows} held-out {rows:|row has|rows have} {levels} in `{variable}`, {count:|a level|levels} that the model has no estimate for, so {rows:|it was|they were} not scored. Group rare levels under `data.derive`, or choose another `data.holdout`."
