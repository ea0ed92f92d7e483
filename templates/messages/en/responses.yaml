responses:
  title: "Analysis of {count} responses"
  each: Each response
  response: Response
  fitted: "The model `{model}`, {kind} with the terms `{formula}`, was fitted to each of {count} {count:|response|responses}."
  searched: "For each of {count} {count:|response|responses}, the search `{model}` selected the terms of {kind}."
  clear_in: "The test of {term} is significant for {count} of them: {names}."
  clear_in_all: "The test of {term} is significant for all of them."
  clear_in_none: "The test of {term} is significant for none of them."
  verdicts: These tests are adjusted for the number of responses.
  with_warnings: "Read the warnings about {names} before using those results."
  tests: "Tests of the terms of {model}, for each response"
  tests_and_cvs: "Tests of the terms of {model} and coefficients of variation, for each response"
  p_adjusted: Adj. p
  cv: "CV ({letter}), %"
  adjusted: "Adj. p is a term's p-value, adjusted for the number of responses by Benjamini and Hochberg's method. It is in bold if it is significant at a false discovery rate of {level}."
  more_terms: "The table leaves out {count} more {count:|term|terms}."
  dropped: A dash marks a term that the search did not keep.
  sorted: The responses with the smallest p-values come first.
  means: "Means of each response by {subject}, from {model}"
  msd: MSD
  msd_columns: MSD, lower case
  msd_rows: MSD, capitals
  two_way: "Lower-case letters compare the levels of {factor} within each level of {within} by {test}, and capitals those of {within} within each level of {factor} by {other}. Means that share a letter do not differ significantly at the {level} level."
  one_by_one: The means of each response are compared separately, with no adjustment for the number of responses.
  msd_note: "MSD: minimum significant difference."
  medians: "‡ Medians in the original units, from the analysis of {names}. Any CV is on the transformed scale."
  averaged: "For {names}, these means average over a significant interaction, so the differences are not the same at each level of the other factor."
  transformed: "Transformed responses were analysed as {names}."
  first: "Only the first {shown} of the {count} responses are shown; `results.json` has them all."
  estimates: "Coefficients of {model}, for each response"
  limits: "The limits are those of {level} confidence intervals, with no adjustment for the number of responses."
  more_coefficients: Each response's own table has the other coefficients.
  searches: "The terms that {model} kept, for each response"
  searches_note: The cross-validated value repeats the whole search in each fold. The other value is measured on the rows used to choose the terms, so it is optimistic.
  optimistic: The fit is measured on the rows used to choose the terms, so it is optimistic.
  kept: Terms kept
  no_terms: none
  cross_validated: Cross-validated
  search: "The search {model}"
  comparisons: Comparisons of the models, for each response
  best: Ranked best
  by: Criterion
  unadjusted: The p-values are not adjusted for the number of responses.
  warned: "This was found in {count} {count:|model|models}: {names}."
  by_chance: Each response is checked separately, so a few in a hundred may get a warning by chance.
  clean: The checks of each response's fit and assumptions found no serious problem.
  more: More about this model
  some_sections: "Only {shown} of the {count} responses have a section, starting with those that have warnings; `results.json` has them all."
  methods: Each response was analysed on its own complete rows, and each term's p-values were also adjusted for the number of responses by Benjamini and Hochberg's method.
