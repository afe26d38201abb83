-- One row for each rated pair and method that scored it: where the raters and the method place the pair among those
-- scored, from 0 (least alike) to 1. gap is the method's place less the raters'; severity 1 is the widest gap.
{% from "steps/correlate.sql" import centred_rank %}
create view disagreements as
with placed as (
    select dataset, method, pair_no, gold, score, dataset_id,
        2 * greatest(count(*) over (partition by dataset, method) - 1, 1) as span,
        {{ centred_rank("dataset, method", "gold") }} as u, {{ centred_rank("dataset, method", "score") }} as v
    from rated_scores where score is not null
), ordered as (
    -- The order is strict. With row_number(), DuckDB 2.0's optimiser can fail on a filter by severity.
    select *, rank() over (partition by dataset, method order by abs(v - u) desc, pair_no) as severity from placed
)
select dataset, method, severity, pair_no, word1, word2, ordered.gold as gold, score,
    0.5 + u / span as gold_place, 0.5 + v / span as score_place, (v - u) / span as gap
from ordered join base_pairs using (dataset_id, pair_no);
