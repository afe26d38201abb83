-- One row for each suite and method that was run on all of its datasets: weighted means over all rated pairs,
-- an unscored pair taking the method's median. A dataset where the method has no correlation counts 0.
-- influences has an entry for each distinct word pair of the suite, so a pair that datasets share is one
-- observation: the distance between two methods' lists is the standard error of their difference.
{% from "steps/correlate.sql" import with_influence, pearson, spearman %}
create view suite_means as
with filled as (
    -- Fewer than four scores give no correlation, however the rest are filled.
    -- They are summed because DuckDB takes quadratic time over a filtered count(*) in a window.
    select dataset, method, pair_no, gold, is_scored,
        case when sum(is_scored::integer) over (partition by dataset, method) > 3 then score else 0 end as score
    from scores_under('median')
), rows_with_influence as materialized (
    {{ with_influence("filled", "dataset, method") }}
), by_dataset as (
    select dataset, method, avg(is_scored::integer) as coverage,
        {{ pearson() }} as pearson, {{ spearman("u", "v") }} as spearman
    from rows_with_influence group by dataset, method
), means as (
    select suite, method,
        sum(weight * coalesce(spearman, 0) order by dataset) as mean_spearman,
        case when count(pearson) = count(spearman) then sum(weight * coalesce(pearson, 0) order by dataset) end
            as mean_pearson,
        case when count(pearson) = count(spearman) then
            sum(weight * coalesce(harmonic_score(pearson, spearman), 0) order by dataset) end as mean_harmonic,
        sum(weight * coverage order by dataset) as coverage,
        count(*) as datasets, count(spearman) as datasets_correlated
    from by_dataset join suite_datasets using (dataset) group by suite, method
), pair_numbers as (
    select dataset, pair_no, dense_rank() over (order by pair_key(word1, word2)) as pair
    from dataset_pairs where gold is not null
), by_pair as (
    -- Summed as integers, which gives the same bits in any order.
    select suite, method, pair, sum((1e17 * weight * coalesce(influence, 0) / n)::bigint)::double / 1e17 as influence
    from rows_with_influence join pair_numbers using (dataset, pair_no) join suite_datasets using (dataset)
    group by suite, method, pair
), lists as (
    select suite, method, list(influence order by pair) as influences from by_pair group by suite, method
)
select suite, method, mean_spearman, mean_pearson, mean_harmonic, coverage, datasets_correlated,
    sqrt(list_inner_product(influences, influences)) as standard_error, influences
from means join suites using (suite, datasets) join lists using (suite, method);
