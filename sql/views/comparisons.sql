-- One row for each dataset and ordered pair of methods, on the n pairs that both scored. p_pearson is Williams's
-- test and p_spearman the influence test, two-sided; _holm and _bh correct them over the dataset's unordered
-- pairs of methods. _low and _high bound the difference a - b at 95%.
create view comparisons as select * from comparisons_among(null);
