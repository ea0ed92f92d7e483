means:
  test:
    tukey: Tukey's test
    dunnett: Dunnett's test
    scott_knott: the Scott–Knott test
    holm: t tests with Holm's adjustment
    lsd: the t test (LSD)
  letters: "Means that share a letter do not differ significantly by {test} at the {level} level."
  letters_within: "Within each level of {within}, means that share a letter do not differ significantly by {test} at the {level} level."
  letters_both: "Means that share a lower-case letter in a column, or a capital letter in a row, do not differ significantly by {test} at the {level} level."
  letters_two_tests: "Means that share a lower-case letter in a column do not differ significantly by {test}, nor those that share a capital letter in a row by {other}, at the {level} level."
  asterisk: "An asterisk marks a mean that differs from the control ({control}) by {test} at the {level} level."
  asterisk_within: "Within each level of {within}, an asterisk marks a mean that differs from the control ({control}) by {test} at the {level} level."
  msd: "Minimum significant difference: {value}."
  msd_columns: "Minimum significant difference in a column: {value}."
  msd_rows: "Minimum significant difference in a row: {value}."
  on_scale: "{value}, on the scale of {response}"
  tukey: Intervals and p-values have Tukey's adjustment for the number of pairs.
  dunnett: Intervals and p-values have Dunnett's adjustment for the number of comparisons with the control.
  holm: P-values have Holm's adjustment for the number of pairs, and intervals have Bonferroni's.
  lsd: Intervals and p-values are not adjusted for the number of pairs.
  by_both: "{first} and {second}"
  largest: "These are the {shown} largest of {count} means. The section of {model} has them all."
  elsewhere: "The section of {model} has the means by {subjects}."
  in_full: "Standard errors, intervals and pairs"
  caption: "Marginal means of {response} by {subject}, from {model}"
  within: "{factor} within each level of {within}"
  plot: "Marginal means by {factor}, with {level} confidence intervals"
  pairs: "Pairwise differences of {subject}"
  all_pairs: All pairwise differences
  tests: "Tests of {subject}"
  factors: "The means give equal weight to each level of the other factors."
  numbers: "Numeric predictors are held at their means, or at the midpoint if they take only two values."
  original: "Original units"
  geometric: "Back-transforming from the logarithm gives medians of {response}, which are also its geometric means."
  medians: "Back-transforming gives medians of {response}, which may differ from its means."
  brief_medians: "Medians of {response} by {subject}"
  brief: "Means of {response} by {subject}"
  brief_geometric: "Geometric means of {response} by {subject}"
  ratios: "Pairwise ratios of {subject}"
  ratio_of: "The ratios compare geometric means of {response}."

findings:
  means_interaction:
    title: Means averaged over an interaction
    text: "`{factor}` interacts with {others:code}, so the differences between its levels are not constant, and its marginal means show only the average differences. To compare them within each level of another factor, write `means: [{factor:yaml | other}]`."
    trends: "`{factor}` interacts with {others:code}, so its trend is not the same everywhere, and this curve shows only the average trend. For a curve within each level of another factor, write `trends: [{factor:yaml | other}]`."
    means_numeric: "`{factor}` interacts with {others:code}, so the differences between its levels are not constant, and its marginal means show them at only one value of {others:code}. For other values, use `predict`."
    trends_numeric: "`{factor}` interacts with {others:code}, so its trend is not the same everywhere, and this curve shows it at only one value of {others:code}. For other values, use `predict`."

data:
  balanced: "Each factor's levels are equally replicated: {factors}."
  balanced_before: "Counting the rows that were left out of the fit, each factor's levels are equally replicated: {factors}."
  levels_of: "{name} has {count} {count:|level|levels} with {rows} {rows:|row|rows} each"
