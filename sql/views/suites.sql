-- One row for each suite: similarity, relatedness and all, and those that you define.
create view suites as
with names as (
    select unnest(['similarity', 'relatedness', 'all']) as suite union select suite from base_suites
)
select suite, count(dataset) as datasets, count(distinct family) as families,
    coalesce(sum(pairs), 0)::bigint as pairs, string_agg(dataset, ', ' order by dataset) as members
from names left join suite_datasets using (suite)
group by suite;
