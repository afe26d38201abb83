-- One row for each dataset. A family is a group of datasets that share most of their pairs.
create view datasets as
with ratings as (
    select dataset_id, min(gold) as lowest_rating, max(gold) as highest_rating
    from base_pairs where gold is not null group by dataset_id
)
select name as dataset, kind, family, pairs, rated, lowest_rating, highest_rating, scale_low, scale_high,
    citation, source, content_hash, dataset_id
from base_datasets left join ratings using (dataset_id);
