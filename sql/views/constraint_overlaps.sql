-- One row for each model that was trained on word pairs and each dataset: how many of the dataset's rows were among
-- them, in either order and any letter case.
create view constraint_overlaps as
with taught as (
    select distinct model, replace(pair_key(word1, word2), '_', ' ') as pair
    from model_constraints where model in (select name from base_methods)
), found as (
    select model, dataset, count(*) as among
    from dataset_pairs join taught on pair = replace(pair_key(word1, word2), '_', ' ')
    group by model, dataset
)
select models.model as model, datasets.name as dataset, datasets.pairs as pairs, coalesce(among, 0) as among_constraints
from (select distinct model from taught) models
cross join base_datasets datasets
left join found on found.model = models.model and found.dataset = datasets.name;
