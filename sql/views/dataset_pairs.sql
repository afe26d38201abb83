-- One row for each row of a dataset. pair_no counts from 1, in file order.
create view dataset_pairs as
select name as dataset, pair_no, word1, word2, pos1, pos2, gold, ratings::double[] as ratings
from base_pairs join base_datasets using (dataset_id);
