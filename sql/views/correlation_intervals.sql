-- One row for each method and rated dataset with scores: 95% intervals over the pairs that the method scored.
-- Pearson's is Fisher's; Spearman's comes from the pairs' influences, with Bonett and Wright's beside it.
{% from "steps/correlate.sql" import with_influence, pearson, spearman, reason %}
create view correlation_intervals as
with correlated as (
    select method, dataset, count(*) as n_scored, {{ pearson() }} as pearson, {{ spearman("u", "v") }} as spearman,
        case when count(*) > 3 then stddev_samp(influence order by pair_no) / sqrt(count(*)) end as spearman_se,
        {{ reason() }} as reason
    from ({{ with_influence("(select dataset, method, pair_no, gold, score from rated_scores where score is not null)", "dataset, method") }})
    group by dataset, method
), widths as (
    select *, z_95() / sqrt(greatest(n_scored - 3, 1)) as fisher_width, t_95(n_scored - 1) as t from correlated
)
select method, dataset, n_scored,
    pearson, fisher_shift(pearson, -fisher_width) as pearson_low, fisher_shift(pearson, fisher_width) as pearson_high,
    spearman,
    fisher_shift(spearman, -t * spearman_se / (1 - spearman ^ 2)) as spearman_low,
    fisher_shift(spearman, t * spearman_se / (1 - spearman ^ 2)) as spearman_high,
    spearman_se,
    fisher_shift(spearman, -fisher_width * sqrt(1 + spearman ^ 2 / 2)) as bonett_wright_low,
    fisher_shift(spearman, fisher_width * sqrt(1 + spearman ^ 2 / 2)) as bonett_wright_high,
    coalesce(reason, case when spearman_low is null or pearson_low is null then 'a perfect correlation has no interval' end)
        as reason
from widths;
