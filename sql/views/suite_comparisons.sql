-- One row for each suite and ordered pair of methods: the difference in mean Spearman, tested over word pairs,
-- and corrected over the unordered pairs within the suite.
create view suite_comparisons as select * from suite_comparisons_among(null);
