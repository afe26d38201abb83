-- One row for each suite and method, ranked by mean Spearman as in suite_means. Each method is tested against
-- the leader over word pairs, with Holm's correction over those tests; tied_with_leader means that the test
-- cannot tell them apart at 5%. A method that cannot be ranked has a reason instead.
{% from "steps/adjust.sql" import adjusted %}
{% from "steps/suite_test.sql" import suite_test %}
create view rankings as
with means as materialized (
    -- A method with no correlation at all counts 0, but that must never put it on top.
    select *, datasets_correlated > 0 or max(mean_spearman) over (partition by suite) > 0 as is_ranked
    from suite_means
), ranked as materialized (
    select *, rank() over (partition by suite order by round(mean_spearman, 12) desc) as rank,
        row_number() over (partition by suite order by round(mean_spearman, 12) desc, coverage desc, method) = 1 as is_leader
    from means where is_ranked
), tests as (
    {{ suite_test("suite, b.method as method", "ranked a join ranked b using (suite) where a.is_leader and not b.is_leader") }}
), corrected as (
    {{ adjusted("tests", "suite", {"p_value": "p"}) }}
), attendance as (
    select suite, method, count(run_id) as datasets,
        string_agg(dataset, ', ' order by dataset) filter (run_id is null) as absent_from
    from suite_datasets
    cross join (select distinct method from runs where status = 'complete')
    left join (select * from runs where status = 'complete') using (dataset, method)
    group by suite, method
)
select suite, method, rank, means.mean_spearman as mean_spearman,
    fisher_shift(means.mean_spearman, -z_95() * ranked.standard_error / (1 - means.mean_spearman ^ 2)) as spearman_low,
    fisher_shift(means.mean_spearman, z_95() * ranked.standard_error / (1 - means.mean_spearman ^ 2)) as spearman_high,
    means.mean_pearson as mean_pearson, means.mean_harmonic as mean_harmonic, means.coverage as coverage,
    datasets, method_class,
    max(method) filter (is_leader) over (partition by suite) as leader,
    difference as behind_leader, corrected.standard_error as standard_error, p_value, p_holm,
    count(p_value) over (partition by suite) as tests,
    is_leader or p_holm >= 0.05 as tied_with_leader,
    case when absent_from is not null then 'not run on ' || absent_from
         when means.datasets_correlated = 0 then 'no correlation on any dataset: its scores are missing or constant'
    end as reason
from attendance
join methods using (method)
left join means using (suite, method)
left join ranked using (suite, method)
left join corrected using (suite, method)
order by suite, rank, method;
