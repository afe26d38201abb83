-- One row for each word of a scored dataset, source (a model, or a taxonomy and part of speech) and what the word
-- matched there, by which rule. matched is NULL for an unknown word.
create view word_lookups as
select name as dataset, lookups.source as source, word, pos, matched, rule
from base_lookups lookups join base_datasets using (dataset_id)
where exists (
    select 1 from base_runs join base_run_inputs using (run_id)
    where status = 'complete' and base_runs.dataset_id = lookups.dataset_id and input = lookups.source);
