-- One row for each rated pair and method: what the statistics are made from.
create view rated_scores as
select dataset, method, pair_no, gold, score, filled, word1, word2, run_id, dataset_id
from stored_scores join base_pairs using (dataset_id, pair_no)
where gold is not null;
