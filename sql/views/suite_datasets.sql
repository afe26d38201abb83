-- One row for each suite and dataset in it, with the dataset's weight in the suite's means: families weigh
-- the same, and share their weight equally. A dataset needs four ratings, not all equal, to be in a suite.
create view suite_datasets as
with usable as (
    select * from datasets where rated > 3 and lowest_rating < highest_rating
), members as (
    select 'all' as suite, dataset_id from usable
    union all select kind, dataset_id from usable where kind is not null
    union all select suite, dataset_id from base_suites
)
select suite, dataset, family, rated as pairs,
    1 / count(distinct family) over (partition by suite) / count(*) over (partition by suite, family) as weight,
    dataset_id
from members join usable using (dataset_id);
