"""Input is refused past these sizes. docs/limits.md lists them."""

SPEC_BYTES = 500_000
SPEC_DEPTH = 20
SPEC_VALUES = 100_000  # after aliases are expanded
EXTENDS_DEPTH = 20
EXPRESSION_DEPTH = 50
EXPRESSION_TOKENS = 50_000
TERMS = 5_000
DESIGN_COLUMNS = 5_000
LEVELS = 2_000  # of a predictor, whose dummies cost time as the cube of their number
COLUMN_LEVELS = 5_000  # that are counted, declared or made by a function
DEGREE = 25  # of poly(), and the columns of ns()
MEANS = 200  # levels compared pair by pair
RESPONSES = 5_000  # of one formula
GROUPS = 2_000
SIMULATED_ROWS = 10_000_000
BOOTSTRAP = 10_000
FOLDS = 1_000
TOP = 1_000
AVERAGED = 5_000
MERGED_LEVELS = 60  # the refits grow as its cube
CROSSED_EFFECTS = 6_000  # of crossed groupings, which are solved as one dense system
EFFECTS_BY_COEFFICIENTS = 50_000_000  # a mixed model holds several matrices of this size
VARIANCES = 120  # and covariances, of all random terms
LASSO_CELLS = 200_000_000  # rows times columns, which the lasso holds in memory
