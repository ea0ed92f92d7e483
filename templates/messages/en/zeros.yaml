families:
  tweedie: Tweedie
  beta: beta

kinds:
  glm:
    tweedie_log: a Tweedie regression (log link)
    beta_logit: a beta regression
  hurdle:
    gamma_log: a hurdle gamma (delta-gamma) model
    other: "a hurdle {family} model ({link} link)"
  inflated:
    other: "a zero-inflated {family} model ({link} link)"
  generalized_mixed:
    binomial_logit: a mixed logistic regression
    poisson_log: a mixed Poisson regression
    negative_binomial_log: a mixed negative binomial regression
    other: "a generalized linear mixed model ({family} family, {link} link)"
  hurdle_mixed:
    other: "a hurdle {family} model with random effects ({link} link)"
  inflated_mixed:
    other: "a zero-inflated {family} model with random effects ({link} link)"

methods:
  residual_checks: "Assumptions were checked with plots of quantile residuals and the {items} {items:|test|tests}."
  laplace: "maximum likelihood, with Laplace's approximation"

columns:
  power: Power
  precision: Precision

captions:
  wald: "Type {type} Wald tests of the terms of {model}"

diagnostics:
  quantiles_pearson: "Pearson residuals of {model}"

sentences:
  whole: These means are of the whole response, including the zeros.

zeros:
  introduction:
    hurdle: "{response} is zero in {observed} of the rows, so the model has two parts. The zero part, `{formula}`, gives the probability of a zero. The second part gives the mean of the values above zero. The overall mean is that mean multiplied by the probability of a value above zero."
    truncated: "{response} is zero in {observed} of the rows, so the model has two parts. The zero part, `{formula}`, gives the probability of a zero. The second part describes the counts above zero, with a count distribution from which the zeros are removed (zero-truncated). Its coefficients refer to the mean of that distribution before the truncation. The overall mean combines both parts."
    inflated: "{response} is zero in {observed} of the rows, and the model has two parts. The zero part, `{formula}`, gives the probability of an extra zero, that is, of a row that can only be zero; this probability is {probability} on average. The second part gives the mean count of the other rows, some of which are zero by chance. The overall mean is that mean count multiplied by the probability of not being an extra zero."
  parts:
    zero: {title: zero part, response: "{response} = 0", opening: "**The probability of a zero**"}
    extra: {title: zero part, response: "an extra zero in {response}", opening: "**The probability of an extra zero**"}
    positive: {title: values above zero, response: "{response} above zero", opening: "**The values above zero**"}
    truncated: {title: counts above zero, response: "{response} before truncation", opening: "**The counts above zero**"}
    counts: {title: count part, response: "{response} without the extra zeros", opening: "**The counts, without the extra zeros**"}
  whole: "**Both parts together**"
  term: "Zero part: {term}"
  equation: P( ) is the probability.
  methods:
    hurdle: "The probability of a zero was modelled by logistic regression (`{formula}`), jointly with the values above zero. Means and predictions combine both parts, with intervals by the delta method."
    inflated: "The probability of an extra zero was modelled by logistic regression (`{formula}`), jointly with the counts. Means and predictions combine both parts, with intervals by the delta method."
    tweedie: The Tweedie power was estimated with the other parameters.
  rootogram:
    caption: "Observed and expected counts of {model} (hanging rootogram)"
    axis: Square root of the number of rows
    look: Each bar should end near the dashed line.
    note: The curve shows how many rows the model expects at each count, and the bars hanging from it show how many were observed. A bar that ends below the dashed line has more rows than expected.
    grouped: "Zeros have their own bar, at the far left. Every other bar covers {width} values of the count."
    beyond: "Counts over {count} are not shown ({share} of the rows)."

assumptions:
  zeros: {what: No excess of zeros, test: zero-count}

findings:
  separation:
    density: "There is no finite estimate of {coefficients}, because the likelihood keeps rising as {count:|it grows|they grow} in size. This happens when, for some values of the predictors, every row has the smallest or the largest possible response. The other coefficients are estimated from the remaining rows. Merge the levels of those rows, or leave them out with `data.filter`."
    groups: "The standard deviation between the groups of `{group}` is extremely large ({std_dev}), and Laplace's approximation fails. Either the groups and the predictors fit the outcome almost exactly, or events are rare and the groups small. The estimates and tests cannot be trusted. If the outcome hardly varies within a group, analyse one row for each group; otherwise drop the random effect, and cluster `std_errors` by `{group}`."
  zero_boundary:
    title: Zero part at its boundary
    text: "For some values of the predictors, the probability of an extra zero goes to 0 or to 1, so there is no finite estimate of {coefficients}. The other coefficients and the predictions still hold. Give the zero part fewer terms, or merge the levels concerned."
    hurdle: "For some values of the predictors, the response is never zero or always zero, so there is no finite estimate of {coefficients}. The other coefficients are estimated from the remaining rows. Give the zero part fewer terms, or merge the levels concerned."
    absent: "The count distribution alone accounts for all the zeros. The probability of an extra zero is estimated as 0, so the zero part has no finite coefficients, and the other results are those of the model without it. Remove `zeros` to get the same results with fewer parameters."
  family_boundary:
    title: Parameter at its boundary
    text: "The family's parameter `{parameter}` is estimated at the edge of its range ({value}), so this family does not describe the response well, and the intervals ignore the uncertainty about that parameter. Look for extreme values in the data, or try another `family`."
    poisson: "The Tweedie power is estimated as 1, the edge of its range, as happens with counts and with amounts in whole units. The intervals may be wrong. Try `family: poisson` or `negative_binomial`."
    gamma: "The Tweedie power is estimated as 2, the edge of its range, as happens when there are no zeros. The fit is then that of a gamma model; `family: gamma` gives it with one parameter fewer."
  excess_zeros:
    title: More zeros than expected
    text: "The response is zero in {observed} rows, where the model expects about {expected} ({p_value:p}). The predicted probabilities of a zero and the intervals are therefore unreliable. Try `zeros: inflated` or `zeros: hurdle`."
    poisson: "The response is zero in {observed} rows, where the model expects about {expected} ({p_value:p}). The predicted probabilities of a zero and the intervals are therefore unreliable. Try `family: negative_binomial`, `zeros: inflated` or `zeros: hurdle`."
  group_failed:
    no_zeros: "In the group `{group}`, `{subject}` is never zero, so there is no zero part to fit and the group has no results; the other groups are not affected. Remove `zeros`, or leave the group out with `data.filter`."
