-- One row for each suite, metric, method and unit (a dataset, or with by_family a family's mean), for the methods
-- that have a value on all of the suite's datasets: what tests across datasets are made from.
create macro suite_values(policy, by_family := false, methods := null) as table
with by_metric as (
    select dataset, method, unnest(['pearson', 'spearman', 'harmonic']) as metric,
        unnest([pearson, spearman, harmonic]) as value
    from correlations_under(
        case when policy = 'scored' then error('Under ''scored'', methods are measured on different pairs. '
            || 'Use ''fill'', ''median'' or ''common''.') else policy end,
        methods := methods)
), complete as (
    select * from by_metric join suite_datasets using (dataset) join suites using (suite)
    qualify count(value) over (partition by suite, metric, method) = datasets
)
select suite, metric, method, case when by_family then family else dataset end as unit,
    avg(value order by dataset) as value
from complete group by suite, metric, method, unit;
