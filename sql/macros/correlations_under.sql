-- The view correlations under a policy for unscored pairs, as in scores_under. n_used is the number of pairs
-- that the correlations are over; n_scored and coverage stay the method's own.
{% from "steps/correlate.sql" import centred_rank, pearson, spearman, reason %}
{% set group = "dataset, method, score is null" %}
create macro correlations_under(policy, methods := null) as table
with ranked as (
    select dataset, method, pair_no, is_scored, score,
        case when score is not null then gold end as gold,
        case when score is not null then {{ centred_rank(group, "gold") }} end as u,
        case when score is not null then {{ centred_rank(group, "score") }} end as v
    from scores_under(policy, methods := methods)
), correlated as (
    select method, dataset, count(*) as n, count(*) filter (is_scored) as n_scored, count(score) as n_used,
        {{ pearson() }} as pearson, {{ spearman("u", "v") }} as spearman, {{ reason() }} as reason
    from ranked group by dataset, method
)
select method, dataset, n, n_scored, n_scored / n as coverage, pearson, spearman,
    harmonic_score(pearson, spearman) as harmonic, n_used, reason
from correlated;
