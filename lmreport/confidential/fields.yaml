# The fields of results and of plot data that a confidential run may show, by their class. Any other is withheld.
# A field after `/` is withheld on purpose: a test fails for one that is in neither place.
#
# List a field as public only if it holds no id, no row's number or value, no extreme and no one group's effect.
# If it holds a count of rows, hide its small values in counts.py first.
Results: schema passed data provenance preferred models selections comparisons checks findings failed_on groups
  confidential
DataSummary: rows_read rows_filtered rows_held_out rows files columns described_by quartiles_sampled counted_by
  correlations filters standardized_differences
DataFile: path sha256 rows format sheet encoding delimiter decimal skipped_above skipped_below query / left_out
DataColumn: name missing n mean sd min q1 median q3 max levels n_levels type label unit
LevelCount: name n
ColumnSummary: name missing n mean sd min q1 median q3 max levels n_levels
Correlation: first second r
FilterStep: name condition removed
Provenance: versions seed confidence spec_sha256
Preferred: name reason comparison
ModelResult: declared_as absorbed_leverage formula response kind method family link event zero_one weights firth
  std_errors clusters intervals test_df selected same_as same_fit_as terms offsets rows_dropped fit coefficients crude
  anova_type anova hypotheses factors lines means predictions averaged_predictions holdout diagnostics trends focus
  margins has_errors zeros random random_correlations groupings strata absorbed absorbed_df df_method / predicted_rows
FitStatistics: n cases k df_residual log_likelihood aic aicc bic deviance null_deviance deviance_explained dispersion
  theta power precision auc converged sigma cv_percent r_squared adj_r_squared f_statistic f_df f_p_value ss_model
  ss_residual ss_total r_squared_within icc r_squared_marginal r_squared_conditional
Coefficient: name term estimate std_error statistic p_value conf_low conf_high ratio ratio_low ratio_high standardized
  df parts
AnovaRow: p_adjusted name df sum_sq mean_sq deviance statistic p_value effect_size df_denominator stratum
Hypothesis: name df statistic p_value df_residual df_denominator
Level: name n mean coefficient
Line: name levels coefficients std_errors parts
Means: factor within levels pairs tests test control msd
Mean: name estimate std_error conf_low conf_high letters level within df median median_low median_high
Pair: name estimate std_error statistic p_value conf_low conf_high df first second within
SliceTest: name df statistic p_value df_residual sum_sq
Prediction: estimate std_error conf_low conf_high pred_low pred_high median median_low median_high mean extrapolates at
Holdout: n rmse mae bias deviance null_rmse null_mae null_deviance cases auc brier null_brier calibration_intercept
  calibration_slope
Diagnostics: tests vif condition_number residuals sampled cutoffs groups box_cox variances_by / beyond_cutoffs notable
  left_out sensitivity
Test: name df statistic p_value df_residual
Inflation: name df gvif
Quantiles: q1 median q3 / min max
Cutoffs: studentized leverage cooks_distance dffits dfbetas
GroupChecks: normality / notable
Trend: factor within tests curves
TrendTest: name df statistic p_value df_residual sum_sq part within
TrendCurve: name within degree b0 b1 b2 b3 r_squared optimum optimum_low optimum_high at_optimum median_at_optimum
  maximum points
TrendPoint: level estimate conf_low conf_high
Margins: column levels effects
MarginalLevel: name estimate std_error conf_low conf_high
MarginalEffect: name estimate std_error conf_low conf_high p_value df ratio ratio_low ratio_high
ZeroPart: kind formula terms probability observed
VarianceComponent: name group term variance std_dev conf_low conf_high levels
RandomCorrelation: name group terms estimate
GroupingSummary: name levels share within / fewest_rows most_rows
Stratum: name df mean_sq cv_percent
AbsorbedFactor: name levels / fewest_rows most_rows
Selection: method criterion terms candidates keep start_terms start_value steps declined stages best averaged
  models_averaged bootstrap stability chosen_models spread validation models_weighted all_weighted overdispersion
  refitted resampled_groups penalty alpha penalty_folds grouped path traces
Step: action term value df statistic stage beaten considered
Move: action term value df statistic
Stage: order terms value
Subset: terms k value delta weight
Averaged: name term estimate std_error conf_low conf_high importance parts
Inclusion: name inclusion
ChosenModel: terms frequency
Spread: name term median conf_low conf_high parts
Validation: metric apparent cross_validated folds
PathPoint: penalty size cv_error cv_std_error
Trace: name values
Comparison: name criterion models best tests jacobian averaged predictions overdispersion
Ranked: name k log_likelihood aic aicc bic delta weight qaic qaicc
NestedTest: smaller larger test df statistic p_value df_residual deviance
Check: name passed values
Finding: code severity model values message
PlotData: overviews models compared_curves transformations
Overview: model histogram relations omitted rows
Histogram: edges counts normal / values
Curve: x y low high / counts bulk
Relation: scale points boxes proportions / trend
Scale: name levels date omitted / bulk
Scatter: x y group
Boxes: numbers outliers / counts
ModelPlotData: associations predictors steps effects effects_omitted rows calibration roc holdout rootogram parts binned
  / residuals caterpillars group_lines
Association: scale kind moderator baseline contrasts averaged incomplete in_offset
Contrast: start end at means estimate std_error low high forced
Effect: scale by values curves points adjusted
Rootogram: edges observed expected beyond
ComparedCurves: response points effects adjusted
BinnedResiduals: kind level spread histogram relations
