-- One row for each complete run and pair, without the words. filled is the value under the survey's rule.
create view stored_scores as
select run_id, dataset_id, dataset, method, pair_no, score, reason,
    coalesce(results.fill, score, methods.fill) as filled, concept1_no, concept2_no
from base_results results join runs using (run_id) join methods using (method)
where status = 'complete';
