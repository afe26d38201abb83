-- One row for each learned combination and dataset: how its scores were held out. best_member is the member that did
-- best on the same training data; under cross-validation each fold has its own, and it is NULL.
create view learned_folds as
select folds.combination as combination, own.dataset as dataset, folds.kind as kind, folds.scheme as scheme,
    folds.held_out as held_out, folds.training_pairs as training_pairs, folds.best_member as best_member
from base_learned_folds folds
join runs own on own.method = folds.combination and own.dataset_id = folds.dataset_id
    and own.result_key = folds.result_key
where own.status = 'complete';
