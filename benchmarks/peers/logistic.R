# Debian's R has no Parquet reader, so it gets the same table as CSV.
d <- data.table::fread(commandArgs(TRUE)[1], drop = "y")
table <- coef(summary(glm(event ~ ., binomial, d)))
cat(format(table["x1", 1:2], digits = 15))
