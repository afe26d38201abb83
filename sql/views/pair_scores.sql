-- One row for each row of a dataset and method. A pair that the method cannot score is NULL, with a reason.
create view pair_scores as
select dataset, pair_no, word1, word2, gold, method, score, reason
from stored_scores join base_pairs using (dataset_id, pair_no);
