groups:
  lead: "The analysis was run separately for each value of {by}, which gives {count} {count:|group|groups}."
  failed: "The analysis failed in {count} of them."
  warned: "{count} {count:|group has a warning or a failed check|groups have warnings or failed checks}."
  clean: No fitted group has a warning.
  check: "The check `{check}` failed in {count} {count:|group|groups}: {groups}."
  in_group: "In {group}, {values}"
  caption: "Fit in each group of {by}"
  model: "`{model}` is {kind}, with the formula `{formula}`."
  selected: "`{model}` is {kind} whose terms were selected in each group, so a coefficient appears only for the groups that kept its term."
  plot: "Coefficients of {model} by {by}, with {level} confidence intervals"
  sorted: "{count} groups, in order of their estimates."
  thinned: "{count} groups, by estimate; only some intervals are shown."
  first_coefficients: "Only the first {shown} coefficients are shown."
  estimates: "Estimates of {model} by {by}"
  numbers: "The estimates of `{model}` as a table"
  all: Every group
  first: "Only the first {shown} of the {count} groups are shown here; `results.json` has them all."
  details: Tests, figures and other models
  named: "{by} {level}"
  described: "About `{model}`:"

changes:
  titles:
    terms: Other terms selected
    best: Another model is best
    sign: A sign reversed
    clear: An effect became clear
    unclear: An effect is no longer clear
    model_gone: A model is gone
    group_gone: A group is gone
    check: A check changed
    warning: New warning
  left: "`{subject}` no longer has {terms:code}."
  came: "`{subject}` now has {terms:code}."
  best: "In `{subject}`, the best model was `{old}` and is now `{new}`."
  sign: "`{subject}` went from {old} to {new}, and its interval excludes zero in both runs."
  clear: "`{subject}` went from {old} to {new}, a larger change than would be expected by chance, and its interval now excludes zero."
  unclear: "`{subject}` went from {old} to {new}, a larger change than would be expected by chance, and its interval now includes zero."
  model_gone: "The baseline has the model `{subject}`, and this run does not."
  group_gone: "The baseline has the group `{subject}`, and this run does not."
  reference: "The reference level of `{subject}` was `{old}` and is now `{new}`. The coefficients that depend on it were not compared."
  event: "The outcome of `{subject}` that counts as the event was `{old}` and is now `{new}`, so the coefficients were not compared."
  passes: "The check `{subject}` failed before, and now passes."
  fails: "The check `{subject}` passed before, and now fails."
  more: "{count} more {count:|conclusion|conclusions} changed; `lmreport diff` lists them."
  none_title: No conclusion changed
  none: The selected terms, the best models, the directions of the clear effects and the checks are the same as in the baseline, and there is no new warning.
  spec_changed: The spec has changed since the baseline.
  spec_same: The spec is the same as the baseline's.
  data_changed: "The data has changed: {old} rows then, and {new} now."
  data_same: The data is the same.
  versions: "The software has changed: {items}."
  added: "New in this run: {items:code}."
  shifts: Coefficients that moved most
  shifts_note: "The table shows the largest {shown} of {count} shifts, measured in standard errors of the baseline. Shifts above 1 are in bold."
  components_note: "`sd()` and `cor()` are the standard deviations and correlations of the random effects. They have no standard error."
  no_shifts: No coefficient moved.

formats:
  sqlite: a query in SQLite
  postgresql: a query in PostgreSQL

methods:
  query: Query

fleet:
  title: Reports
  lead: "{passed} of {count} {count:|spec|specs} passed."
  spec: Spec
  outcome: Outcome
  changed: Changed conclusions
  files: Files
  passed: Passed
  failed: Failed
  unusable: Not built
  crashed: Not built, because of a bug in lmreport
  check: "The check `{check}` failed."
  groups: "{groups:|Group|Groups}: {groups:code}."
  cell: "The data has a problem at `{place}`. The log of the run gives the cause."

findings:
  group_failed:
    title: Group not fitted
    text: "The group `{group}` could not be fitted ({reason}), so it has no results; the other groups are not affected. Simplify the model, or leave the group out with `data.filter`."
    few_rows: "The group `{group}` has too few usable rows to fit `{subject}`, so it has no results; the other groups are not affected. Simplify the model, or leave the group out with `data.filter`."
    constant: "In the group `{group}`, `{subject}` is the same in every usable row, so the group has no results; the other groups are not affected. Simplify the model, or leave the group out with `data.filter`."
  no_baseline:
    title: No baseline
    text: "The baseline `{file}` does not exist yet, so nothing was compared with it and {checks} {checks:|check was|checks were} skipped. Copy this run's `results.json` to that path for the next run."
    first: "This is the first run in its folder, so nothing was compared and {checks} {checks:|check was|checks were} skipped. The next run will be compared with this one."
    misplaced: "The baseline `{file}` was not found, so nothing was compared with it and {checks} {checks:|check was|checks were} skipped. Check the path given to `--baseline`, or put an earlier `results.json` there."
    unnamed: "No baseline was given, so {checks} {checks:|check that needs one was|checks that need one were} skipped. To apply {checks:|it|them}, run with `--baseline` and an earlier `results.json`."
