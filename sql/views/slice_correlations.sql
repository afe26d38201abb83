-- One row for each method and slice of a dataset, as in pair_slices, over the pairs that the method scored there.
{% from "steps/correlate.sql" import centred_rank, pearson, spearman, reason %}
{% set group = "dataset, method, attribute, slice, score is null" %}
create view slice_correlations as
with ranked as (
    select dataset, method, attribute, slice, slice_no, pair_no, score,
        case when score is not null then gold end as gold,
        case when score is not null then {{ centred_rank(group, "gold") }} end as u,
        case when score is not null then {{ centred_rank(group, "score") }} end as v
    from rated_scores join pair_slices using (dataset, pair_no)
)
select dataset, method, attribute, slice, min(slice_no) as slice_no, count(*) as n, count(score) as n_scored,
    count(score) / count(*) as coverage, {{ pearson() }} as pearson, {{ spearman("u", "v") }} as spearman,
    {{ reason() }} as reason
from ranked group by dataset, method, attribute, slice;
